// The list of dialects: the one place that names them all.
#include "protocol/session/dialects/dialect.h"
#include "protocol/session/dialects/ccp_dialect.h"

namespace yueqi {

std::shared_ptr<const Dialect> find_dialect(std::string_view word) {
  if (word == "uci") return make_uci_dialect();
  if (word == "ucci") return make_ucci_dialect();
  if (word == "ccp") return make_ccp_dialect();
  return nullptr;
}

}  // namespace yueqi

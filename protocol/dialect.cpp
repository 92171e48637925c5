// The list of dialects: the one place that names them all.
#include "protocol/dialect.h"
#include "protocol/ccp_dialect.h"

namespace yueqi {

std::shared_ptr<const Dialect> find_dialect(std::string_view word) {
  if (word == "uci") return make_uci_dialect();
  if (word == "ucci") return make_ucci_dialect();
  if (word == "ccp") return make_ccp_dialect();
  return nullptr;
}

}  // namespace yueqi

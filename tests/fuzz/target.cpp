#include "tests/fuzz/target.h"

#include <stdexcept>

#include "engine/base/bytes.h"

namespace yueqi::fuzz {
namespace {

std::map<std::string_view, Target>& registry() {
  static std::map<std::string_view, Target> added;
  return added;
}

}  // namespace

const std::map<std::string_view, Target>& targets() { return registry(); }

bool add_target(std::string_view name, Target target) noexcept { return registry().emplace(name, target).second; }

bool accepts(Target target, std::string_view input) {
  try {
    target(input);
    return true;
  } catch (const Error&) {
    return false;
  }
}

void require(bool holds, std::string_view what) {
  if (!holds) throw std::logic_error(formatted("not true: {}", what));
}

std::string with_checksum(std::string_view body) {
  std::string bytes(body);
  append_number(bytes, checksum(body));
  return bytes;
}

std::string filled(std::string_view input, std::size_t header_size, std::size_t size) {
  std::string body(input);
  while (body.size() > header_size && body.size() < size) body += body.substr(header_size);
  body.resize(size);
  return with_checksum(body);
}

}  // namespace yueqi::fuzz

// libFuzzer's entry points. YUEQI_FUZZ names the target; without it the names are listed.
#include <cstdint>
#include <cstdlib>
#include <iostream>

#include "tests/fuzz/target.h"

namespace {

yueqi::fuzz::Target chosen_target() {
  const auto& targets = yueqi::fuzz::targets();
  const char* name = std::getenv("YUEQI_FUZZ");
  if (name != nullptr && targets.contains(name)) return targets.at(name);
  if (name != nullptr) std::cerr << "there is no fuzz target '" << name << "'; these are the targets:\n";
  for (const auto& [known, target] : targets) std::cout << known << std::endl;
  std::_Exit(name == nullptr ? 0 : 2);
}

}  // namespace

extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
  chosen_target();
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const yueqi::fuzz::Target target = chosen_target();
  yueqi::fuzz::accepts(target, {reinterpret_cast<const char*>(data), size});
  return 0;
}

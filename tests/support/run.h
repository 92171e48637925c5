// Running an executable to its end.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tools/match/process.h"

namespace yueqi::testing {

struct Ran {
  std::string output;
  std::string errors;
  int code = -1;
};

Ran run_to_end(const match::Command& command, std::string_view input = "");

// The built yueqi, or the command that YUEQI_ENGINE names, such as "wine build-windows/yueqi.exe".
match::Command engine_command(const std::vector<std::string>& arguments);

inline Ran run_yueqi(const std::vector<std::string>& arguments, std::string_view input = "") {
  return run_to_end(engine_command(arguments), input);
}

}  // namespace yueqi::testing

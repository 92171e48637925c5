#pragma once

#include <CLI/CLI.hpp>
#include <cmath>
#include <cstdlib>
#include <string>

namespace yueqi {

// CLI::Range alone lets "nan" through, which is neither below nor above anything.
inline CLI::Validator decimal_range(double least, double most) {
  const CLI::Range range(least, most);
  const auto check = [range](std::string& text) {
    return std::isnan(std::strtod(text.c_str(), nullptr)) ? "Value " + text + " is not a number" : range(text);
  };
  return {check, range.get_description()};
}

}  // namespace yueqi

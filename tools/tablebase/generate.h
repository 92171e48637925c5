// `yueqi tablebase generate`.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace yueqi::xiangqi::tablebase {

// Where a command's words go. Each call is one line, without its end.
struct Reporter {
  using Sink = std::function<void(std::string_view)>;
  Sink output = [](std::string_view) {};
  Sink warning = [](std::string_view) {};
  Sink progress = [](std::string_view) {};  // replaces the one before
};

struct GenerateOptions {
  std::vector<std::string> materials;  // such as "KR-KAABB", or "one-attacker"
  std::string folder;
  int threads = 1;
  int megabytes = 0;  // 0 is three quarters of the machine's memory
  bool dry_run = false;
};

// Makes the tables, and the smaller ones that they need, unless the folder has them whole. Throws Error, before making
// any if one would not fit.
void generate(const GenerateOptions& options, const Reporter& reporter = {});

// "512 bytes", "3.2 MB".
std::string size_text(double bytes);

}  // namespace yueqi::xiangqi::tablebase

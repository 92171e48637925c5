#include <atomic>

#include "engine/core/text.h"
#include "protocol/session.h"
#include "tests/fuzz/target.h"

using namespace yueqi;

namespace {

// Lines that would read the machine's files, or take its memory or minutes of its time by design.
bool is_costly(std::string_view line) {
  const std::string plain = join(split_words(lower_case(line)), "");
  const auto has = [&](std::string_view word) { return plain.find(word) != std::string::npos; };
  const bool small_number = plain.size() > 1 && plain.back() <= '2' && plain.end()[-2] > '9' &&
                            plain.find_first_of("0123456789") == plain.size() - 1;
  return has("file") || ((has("hash") || has("threads") || has("perft")) && !small_number);
}

}  // namespace

FUZZ_TARGET(protocol) {
  std::atomic<bool> well_formed = true;
  {
    Session session([&](std::string_view lines) {
      for (const auto line : split(lines, '\n')) well_formed = well_formed && line.size() < 1000;
      well_formed = well_formed && lines.ends_with('\n');
    });
    session.handle("setoption Hash 1");
    for (const std::string_view line : split(input, '\n')) {
      if (!is_costly(line) && !session.handle(line)) break;
    }
  }
  fuzz::require(well_formed, "the output is whole lines of under 1,000 bytes");
}

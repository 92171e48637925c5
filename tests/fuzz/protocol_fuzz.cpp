#include <atomic>

#include "engine/base/text.h"
#include "engine/search/time_budget.h"
#include "protocol/session/dialects/rank_shift.h"
#include "protocol/session/session.h"
#include "tests/fuzz/target.h"

namespace yueqi::protocol_fuzz {

namespace {

// Lines that would read the machine's files, or take its memory or minutes of its time by design.
bool is_costly(std::string_view line) {
  const std::string plain = join(split_words(lower_case(line)), "");
  const auto has = [&](std::string_view word) { return plain.find(word) != std::string::npos; };
  const bool small_number = plain.size() > 1 && plain.back() >= '1' && plain.back() <= '2' && plain.end()[-2] > '9' &&
                            plain.find_first_of("0123456789") == plain.size() - 1;
  return has("file") || has("path") || ((has("hash") || has("threads") || has("perft")) && !small_number);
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

// The same line readers without a session, which takes a thousand times as long to start as they take to run.
FUZZ_TARGET(protocol_line) {
  if (split_words(input).empty()) return;
  const std::string line = find_dialect("ccp")->translate(split_words(input)).value_or(std::string(input));
  const auto words = split_words(line);
  const Words arguments = Words(words).subspan(1);
  if (words[0] == "go") {
    const TimeBudget budget(parse_go(arguments, true, true).limits, 20);
    fuzz::require(budget.soft_limit() <= budget.hard_limit(), "a search is cut off no sooner than it may end");
  } else if (words[0] == "setoption") {
    const std::string text = join(arguments);
    const auto [option, value] = parse_option_change(text);
    Options options;
    if (option != nullptr && option->set) option->set(options, value);
  } else if (words[0] == "variant") {
    make_referee(parse_variant(join(arguments)));
  } else {
    PositionText position = parse_position(arguments);
    if (words[0] == "ranks") shift_ranks_in(position.moves);
    referee_at(parse_variant(position.fen.size() > 130 ? "checkers" : "xiangqi"), position)->verdict();
  }
}

}  // namespace yueqi::protocol_fuzz

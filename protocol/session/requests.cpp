#include "protocol/session/requests.h"

#include <algorithm>
#include <array>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "protocol/games/variant.h"

namespace yueqi {
namespace {

constexpr std::array<std::string_view, 5> flag_words{"infinite", "ponder", "draw", "searchmoves", "banmoves"};
constexpr std::array<std::string_view, 18> number_words{
    "wtime", "btime", "winc",  "binc", "time",    "increment",    "movestogo",    "movetime", "depth",
    "nodes", "mate",  "perft", "topk", "opptime", "oppincrement", "oppmovestogo", "oppotime", "oppoincrement"};

bool takes_number(std::string_view word) { return std::ranges::count(number_words, word) > 0; }
bool is_keyword(std::string_view word) { return takes_number(word) || std::ranges::count(flag_words, word) > 0; }

// Drops a fraction, and holds a huge number to a size that is safe to multiply.
std::optional<std::int64_t> parse_amount(std::string_view word) {
  constexpr std::int64_t huge = 1'000'000'000'000'000;
  word = word.substr(0, word.find('.'));
  if (const auto number = parse_integer(word)) return std::clamp(*number, -huge, huge);
  const bool too_long = word.size() > 18 && word.find_first_not_of("0123456789", 1) == std::string_view::npos;
  if (too_long) return word.starts_with('-') ? -huge : huge;
  return std::nullopt;
}

class GoParser {
 public:
  GoParser(bool first_seat_to_move, bool clock_in_seconds)
      : first_(first_seat_to_move), unit_(clock_in_seconds ? 1000 : 1) {}

  GoRequest parse(Words words) {
    std::vector<std::string>* move_list = nullptr;
    for (std::size_t at = 0; at < words.size(); ++at) {
      const std::string word = lower_case(words[at]);
      if (!is_keyword(word)) {
        if (move_list != nullptr) move_list->emplace_back(words[at]);
        continue;
      }
      move_list = word == "searchmoves" ? &limits().search_moves
                  : word == "banmoves"  ? &limits().banned_moves
                                        : nullptr;
      limits().infinite |= word == "infinite";
      request_.ponder |= word == "ponder";
      request_.draw_offered |= word == "draw";
      if (!takes_number(word)) continue;

      const std::string_view value = at + 1 < words.size() ? words[at + 1] : "";
      if (const auto amount = parse_amount(value)) {
        set(word, *amount);
        ++at;
      } else if (word != "depth" || lower_case(value) != "infinite") {
        request_.complaints.push_back(formatted("go {} needs a number, not {}", word, quote(value)));
      }
    }
    return finish();
  }

 private:
  Limits& limits() { return request_.limits; }

  void set(std::string_view word, std::int64_t amount) {
    const int count = static_cast<int>(std::clamp<std::int64_t>(amount, 0, 1000));
    if (word == (first_ ? "wtime" : "btime")) left_ = Milliseconds(amount);
    if (word == (first_ ? "btime" : "wtime")) other_clock_given_ = true;
    if (word == (first_ ? "winc" : "binc")) clock_.increment = Milliseconds(amount);
    if (word == "time") left_ = Milliseconds(amount * unit_);
    if (word == "increment") clock_.increment = Milliseconds(amount * unit_);
    if (word == "movestogo") clock_.moves_to_go = count;
    if (word == "movetime") limits().move_time = Milliseconds(amount);
    if (word == "depth") limits().depth = count;
    if (word == "nodes") limits().nodes = std::max<std::int64_t>(amount, 1);
    if (word == "mate") limits().mate = std::max(count, 1);
    if (word == "topk") request_.top_moves = std::max(count, 1);
    if (word == "perft") request_.perft = count;
  }

  GoRequest finish() {
    if (left_) {
      clock_.left = *left_;
      limits().clock = clock_;
    }
    // These callers expect a move, though they gave no limit that applies.
    const bool expects_move = request_.draw_offered || other_clock_given_ || !request_.complaints.empty();
    if (expects_move && !limits().infinite && !limits().is_bounded()) limits().move_time = std::chrono::seconds(1);
    return request_;
  }

  bool first_;
  int unit_;
  GoRequest request_;
  Clock clock_;
  std::optional<Milliseconds> left_;
  bool other_clock_given_ = false;
};

}  // namespace

GoRequest parse_go(Words words, bool first_seat_to_move, bool clock_in_seconds) {
  return GoParser(first_seat_to_move, clock_in_seconds).parse(words);
}

PositionText parse_position(Words words) {
  // Without one of these words a client might mean moves from the position before.
  const std::string first = words.empty() ? "" : lower_case(words[0]);
  if (first != "fen" && first != "startpos") {
    const Words start(words.begin(), std::ranges::find(words, "moves"));
    fail("a position is 'startpos' or 'fen FEN', then 'moves ...', not {}", quote(join(start)));
  }
  PositionText position = parse_position_text(join(words));
  if (first == "fen" && position.fen.empty()) fail("the FEN is missing");
  return position;
}

}  // namespace yueqi

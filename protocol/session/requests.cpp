#include "protocol/session/requests.h"

#include <algorithm>
#include <array>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "protocol/games/variant.h"
#include "vault/notation/glyphs.h"

namespace yueqi {
namespace {

constexpr std::array<std::string_view, 5> flag_words{"infinite", "ponder", "draw", "searchmoves", "banmoves"};
constexpr std::array<std::string_view, 19> number_words{
    "byoyomi",   "wtime",        "btime",        "winc",     "binc",         "time",  "increment",
    "movestogo", "movetime",     "depth",        "nodes",    "mate",         "perft", "topk",
    "opptime",   "oppincrement", "oppmovestogo", "oppotime", "oppoincrement"};

bool takes_number(std::string_view word) { return std::ranges::count(number_words, word) > 0; }
bool is_keyword(std::string_view word) { return takes_number(word) || std::ranges::count(flag_words, word) > 0; }

// Those of every dialect. Any of them ends a run of unknown words.
constexpr std::array<std::string_view, 17> client_commands{
    "uci", "ucci",     "ccp",      "isready", "setoption", "ucinewgame", "uccinewgame", "newgame", "position",
    "fen", "startpos", "banmoves", "go",      "stop",      "ponderhit",  "probe",       "quit"};
// These count only at the start of a line.
constexpr std::array<std::string_view, 13> other_commands{"flip",     "compiler", "license", "debug", "variant",
                                                          "d",        "judge",    "eval",    "vault", "help",
                                                          "protocol", "analyze",  "bench"};

bool resembles_move(std::string_view word) {
  const auto is_digit = [](char letter) { return letter >= '0' && letter <= '9'; };
  if (std::ranges::all_of(word, is_digit)) return false;
  return vault::looks_like_move(word) || (word.size() >= 4 && !is_digit(word[0]) && is_digit(word[1]));
}

// Takes "fen BOARD SIDE ...", and drops what stands between a xiangqi FEN's fields and `moves`. If that might hold a
// move it stays, so that the position is never read short of one.
std::string without_junk(Words written) {
  std::string plain = vault::folded(join(written));
  std::vector<std::string_view> words = split_words(plain);
  constexpr int first_optional_field = 3;
  const auto moves = std::ranges::find(words, "moves", lower_case);
  if (moves - words.begin() <= first_optional_field || std::ranges::count(words[1], '/') > xiangqi::rank_count)
    return plain;
  auto junk = words.begin() + first_optional_field;
  for (int counters = 0; junk != moves && counters < 2; ++junk) {
    if (*junk == "-" || *junk == "--") continue;
    if (!parse_amount(*junk)) break;
    ++counters;
  }
  if (std::none_of(words.begin() + 2, moves, resembles_move)) words.erase(junk, moves);
  return join(words);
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
    if (word == "byoyomi") clock_.byoyomi = Milliseconds(amount);
    if (word == "movestogo") clock_.moves_to_go = count;
    if (word == "movetime") limits().move_time = Milliseconds(amount);
    if (word == "depth") limits().depth = count;
    if (word == "nodes") limits().nodes = std::max<std::int64_t>(amount, 1);
    if (word == "mate") limits().mate = std::max(count, 1);
    if (word == "topk") request_.top_moves = std::max(count, 1);
    if (word == "perft") request_.perft = count;
  }

  GoRequest finish() {
    if (left_ || clock_.byoyomi > Milliseconds(0)) {
      clock_.left = left_.value_or(Milliseconds(0));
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

bool is_command(std::string_view word) {
  return std::ranges::count(client_commands, word) + std::ranges::count(other_commands, word) > 0;
}

std::string_view from_first_command(std::string_view line) {
  const auto words = split_words(line);
  if (words.empty() || std::ranges::count(other_commands, lower_case(words[0])) > 0) return line;
  const auto command = std::ranges::find_if(
      words, [](std::string_view word) { return std::ranges::count(client_commands, lower_case(word)) > 0; });
  return command == words.end() ? line : line.substr(command->data() - line.data());
}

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
  PositionText position = vault::parse_position_line(first == "fen" ? without_junk(words) : join(words));
  if (first == "fen" && position.fen.empty()) fail("the FEN is missing");
  return position;
}

}  // namespace yueqi

#include "engine/checkers/rules/game.h"

#include <algorithm>

#include "engine/base/error.h"
#include "engine/checkers/rules/move_text.h"
#include "engine/checkers/rules/sides.h"

namespace yueqi::checkers {

Rules checkers_rules(const RuleSettings& settings) {
  if (settings.ccerl) return Rules::ccerl();
  Rules rules{.goal_lock = settings.goal_lock, .long_hops = settings.long_hops, .move_limit = settings.move_limit};
  if (settings.corners == RuleSettings::Corners::pass) rules.corners = Rules::Corners::pass;
  if (settings.corners == RuleSettings::Corners::closed) rules.corners = Rules::Corners::closed;
  rules.teams = settings.teams;
  rules.partners_fill = settings.partners_fill;
  rules.places = settings.places;
  return rules;
}

Game::Game(const Fen& start, const Rules& rules) : position_(start.position), rules_(rules), plies_(start.plies) {
  retire_finishers(position_, rules_);
  start_ = position_;
  keys_.push_back(position_.key());
}

Game::Game(std::span<const Army> seats, const Rules& rules, std::string_view fen, std::span<const std::string> moves)
    : Game(fen.empty() ? Fen{start_position(seats)} : parse_fen(fen, rules), rules) {
  for (std::size_t played = 0; played < moves.size(); ++played) {
    try {
      make(parse_legal_move(position_, rules_, moves[played]));
    } catch (const Error& error) {
      fail("move {}: {}", played + 1, error);
    }
  }
}

int Game::occurrences(std::uint64_t key) const { return static_cast<int>(std::ranges::count(keys_, key)); }

int Game::occurrences_after(Move move) const {
  Position next = position_;
  next.make(move);
  return occurrences(next.key());
}

int Game::plies_to_limit() const {
  constexpr int far_off = 100'000'000;
  return rules_.move_limit > 0 ? std::min(rules_.move_limit, far_off) * position_.seat_count() - plies_ : far_off;
}

void Game::make(Move move) {
  advance(position_, rules_, move);
  moves_.push_back(move);
  keys_.push_back(position_.key());
  ++plies_;
}

}  // namespace yueqi::checkers

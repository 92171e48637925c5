#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>

#include "engine/base/random.h"
#include "engine/base/text.h"
#include "engine/checkers/rules/move_generation.h"
#include "engine/checkers/rules/move_text.h"
#include "engine/checkers/rules/outcome.h"

namespace yueqi::testing {

// The bottom corner without d9, and the top corner without 37.
constexpr const char* nine_in_bottom = "da db dc ea eb ec fb fc gc";
constexpr const char* nine_in_top = "04 14 15 24 25 26 34 35 36";

inline checkers::Cell cell_named(std::string_view name) {
  return checkers::cell_at(static_cast<int>(checkers::coordinate_digits.find(name[0])),
                           static_cast<int>(checkers::coordinate_digits.find(name[1])));
}

inline checkers::Move move_named(std::string_view name) {
  return make_move(cell_named(name), cell_named(name.substr(2)));
}

// Each army's number with its cells, as in {{1, "88"}, {4, "89 8b"}}. The first army is to move.
inline checkers::Position position_with(std::initializer_list<std::pair<int, std::string>> armies) {
  checkers::Position position;
  for (const auto& [number, cells] : armies) {
    for (const auto name : split_words(cells)) position.place(checkers::all_armies[number - 1], cell_named(name));
  }
  position.set_mover(checkers::all_armies[armies.begin()->first - 1]);
  return position;
}

// Each army's men at random on the cells where the rules let them stop.
inline checkers::Position scattered(std::string_view seats, Random& random, const checkers::Rules& rules = {},
                                    int men = checkers::full_army) {
  checkers::Position position;
  for (const checkers::Army army : checkers::parse_seats(seats)) {
    while (std::ssize(position.men(army)) < men) {
      const checkers::Cell cell = checkers::star.cells[random.below(checkers::cell_count)];
      if (!position.owner(cell) && rules.stops(army).contains(cell)) position.place(army, cell);
    }
  }
  position.set_mover(position.seats()[random.below(position.seat_count())]);
  return position;
}

inline checkers::Rules random_rules(Random& random) {
  return {static_cast<checkers::Rules::Corners>(random.below(3)), random.below(2) == 0, random.below(3) == 0};
}

inline void play(checkers::Game& game, std::string_view moves) {
  for (const auto move : split_words(moves)) game.make(parse_legal_move(game.position(), game.rules(), move));
}

}  // namespace yueqi::testing

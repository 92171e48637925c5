#pragma once

#include <array>
#include <string_view>

namespace yueqi::checkers {

// What `yueqi-train checkers-duel` can vary. Margins are in hundredths of a move.
struct Parameters {
  // Two armies.
  int standing_margin = 30;  // per ply: a lead this far above beta is taken as it stands
  int futility_margin = 35;  // per ply: this far below alpha, only the first moves are tried
  int null_move = 1;         // 0 or 1
  int fewest_moves = 2;      // the moves tried at depth d are this ...
  int move_growth = 5;       // ... and this many tenths of d squared ...
  int blind_breadth = 2;     // ... and this many times as many if no network orders them
  int late_reduction = 50;   // hundredths of a ply per log(depth) * log(place in the order)
  int doubt_reduction = 30;  // hundredths of a ply per 100 points of promise below the best move
  int history_weight = 200;  // the most that history adds to a move's promise

  // Three to six armies. One rival a round that may choose, and the others passing, is best-reply search; all of them
  // choosing is paranoid search.
  int choosing_rivals = 1;
  int idle_rivals_pass = 0;  // 1: a rival that does not choose passes; 0: it plays its most promising move
  int rival_moves = 3;       // what a choosing rival chooses among
};

struct NamedParameter {
  std::string_view name;
  int Parameters::*field;
  int least;
  int most;
};

inline constexpr std::array<NamedParameter, 12> parameter_names = {{
    {"standing_margin", &Parameters::standing_margin, 0, 1000},
    {"futility_margin", &Parameters::futility_margin, 0, 1000},
    {"null_move", &Parameters::null_move, 0, 1},
    {"fewest_moves", &Parameters::fewest_moves, 1, 1000},
    {"move_growth", &Parameters::move_growth, 0, 1000},
    {"blind_breadth", &Parameters::blind_breadth, 1, 1000},
    {"late_reduction", &Parameters::late_reduction, 0, 1000},
    {"doubt_reduction", &Parameters::doubt_reduction, 0, 1000},
    {"history_weight", &Parameters::history_weight, 0, 1000},
    {"choosing_rivals", &Parameters::choosing_rivals, 0, 5},
    {"idle_rivals_pass", &Parameters::idle_rivals_pass, 0, 1},
    {"rival_moves", &Parameters::rival_moves, 1, 1000},
}};

}  // namespace yueqi::checkers

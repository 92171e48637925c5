#pragma once

#include <array>
#include <string_view>

namespace yueqi::checkers {

// What `yueqi-train checkers-duel` can vary. Margins are in hundredths of a move.
struct Parameters {
  // Two armies.
  int standing_margin = 30;   // per ply: a lead this far above beta is taken as it stands
  int futility_margin = 35;   // per ply: this far below alpha, only the first moves are tried
  int null_move = 1;          // 0 or 1
  int fewest_moves = 2;       // the moves tried at depth d are this ...
  int move_growth = 5;        // ... and this many tenths of d squared ...
  int blind_breadth = 2;      // ... and this many times as many if no network orders them
  int late_reduction = 50;    // hundredths of a ply per log(depth) * log(place in the order)
  int policy_reduction = 30;  // hundredths of a ply per 100 points of policy below the best move
  int history_weight = 200;   // the most that history adds to a move's policy logit

  // More armies.
  int exploration = 130;       // how far a move's policy logit outweighs its results so far
  int fpu_reduction = 20;      // first-play urgency: an untried move counts as this much worse than its position
  int temperature = 100;       // the policy logit that makes a move e times as likely ...
  int root_temperature = 120;  // ... and the same at the root
  int rival_moves = 12;        // the most moves that are tried in a position below the root, up to 16
  int guesses = 4;             // at how the careless armies will move, up to 16
  int spread = 35;             // the standard deviation of a finishing time, per root of the moves to go
  int rival_blend = 100;       // a rival this far behind the nearest still counts in a lead
  int prize = 200;             // what winning adds to a lead
  int race_row = 10;           // the race solver waits until the hindmost man is this many rows from its tip
};

struct NamedParameter {
  std::string_view name;
  int Parameters::*field;
  int least;
  int most;
};

inline constexpr std::array<NamedParameter, 19> parameter_names = {{
    {"standing_margin", &Parameters::standing_margin, 0, 1000},
    {"futility_margin", &Parameters::futility_margin, 0, 1000},
    {"null_move", &Parameters::null_move, 0, 1},
    {"fewest_moves", &Parameters::fewest_moves, 1, 1000},
    {"move_growth", &Parameters::move_growth, 0, 1000},
    {"blind_breadth", &Parameters::blind_breadth, 1, 1000},
    {"late_reduction", &Parameters::late_reduction, 0, 1000},
    {"policy_reduction", &Parameters::policy_reduction, 0, 1000},
    {"history_weight", &Parameters::history_weight, 0, 1000},
    {"exploration", &Parameters::exploration, 0, 10000},
    {"fpu_reduction", &Parameters::fpu_reduction, 0, 1000},
    {"temperature", &Parameters::temperature, 1, 1000},
    {"root_temperature", &Parameters::root_temperature, 1, 1000},
    {"rival_moves", &Parameters::rival_moves, 1, 1000},
    {"guesses", &Parameters::guesses, 1, 16},
    {"spread", &Parameters::spread, 1, 1000},
    {"rival_blend", &Parameters::rival_blend, 0, 10000},
    {"prize", &Parameters::prize, 0, 10000},
    {"race_row", &Parameters::race_row, 0, 17},
}};

}  // namespace yueqi::checkers

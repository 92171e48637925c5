// The search's margins and reductions. Margins are in score points, reductions in 1024ths of a ply.
#pragma once

namespace yueqi::xiangqi::parameter {

constexpr int aspiration_window = 16;

constexpr int reverse_futility_depth = 9;
constexpr int reverse_futility_margin = 60;
constexpr int razoring_margin = 220;
constexpr int null_move_base = 4;
constexpr int null_move_eval_step = 160;
constexpr int probcut_margin = 170;

constexpr int late_move_base = 4;
constexpr int futility_base = 80;
constexpr int futility_margin = 80;
constexpr int history_pruning = 2500;
constexpr int quiet_exchange_margin = 25;
constexpr int capture_exchange_margin = 130;
constexpr int quiescence_futility = 130;

constexpr int singular_depth = 6;
constexpr int singular_margin = 20;  // sixteenths of a point per ply
constexpr int double_extension_margin = 16;

constexpr int reduction_base = 800;
constexpr int reduction_slope = 430;
constexpr int reduction_cut_node = 1400;
constexpr int reduction_not_improving = 600;
constexpr int reduction_pv = 1000;
constexpr int reduction_check = 900;
constexpr int reduction_capture = 1000;
constexpr int reduction_history = 9;  // history points per 1024th

constexpr int check_bonus = 3000;  // worth four times as many history points
constexpr int history_slope = 220;
constexpr int history_cap = 1800;

constexpr int moves_expected = 22;

}  // namespace yueqi::xiangqi::parameter

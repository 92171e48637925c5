#include "protocol/games/xiangqi_player.h"

#include "engine/xiangqi/board/move_text.h"
#include "engine/xiangqi/classic/phase.h"
#include "engine/xiangqi/mate/go_mate.h"
#include "engine/xiangqi/search/levels.h"
#include "engine/xiangqi/search/wdl.h"
#include "protocol/games/xiangqi_referee.h"

namespace yueqi::xiangqi {
namespace {

MoveList allowed_moves(const Position& position, const Limits& limits) {
  const auto listed = [](const std::vector<std::string>& list, Move move) {
    return std::ranges::any_of(list, [&](const std::string& text) { return parse_move(text) == move; });
  };
  const MoveList legal = legal_moves(position);
  const bool restricted = std::ranges::any_of(legal, [&](Move move) { return listed(limits.search_moves, move); });
  MoveList allowed;
  for (const Move move : legal) {
    if (!listed(limits.banned_moves, move) && (!restricted || listed(limits.search_moves, move)))
      allowed.push_back(move);
  }
  return allowed;
}

Line line_of(const Position& position, std::span<const Move> moves, int score, int depth, int selective_depth) {
  Line line{depth, std::max(depth, selective_depth), public_score(score), wdl_of(score, phase_of(position)), {}};
  for (const Move move : moves) line.moves.push_back(to_text(move));
  return line;
}

}  // namespace

XiangqiPlayer::XiangqiPlayer(const Settings& settings)
    : network_(embedded_network()), searcher_(settings_.hash_megabytes, network_), random_(fresh_seed()) {
  XiangqiPlayer::configure(settings);
}

void XiangqiPlayer::configure(const Settings& settings) {
  auto network = network_;
  if (settings.network_file != settings_.network_file) {
    network = settings.network_file.empty() ? embedded_network() : load_network(settings.network_file);
  }
  vault_.configure(settings);
  if (std::cmp_not_equal(settings.hash_megabytes, searcher_.table().megabytes())) {
    searcher_.table().resize(settings.hash_megabytes);
  }
  if (settings.threads != settings_.threads || settings.use_network != settings_.use_network || network != network_) {
    searcher_.set_up(settings.threads, settings.use_network ? network : nullptr);
  }
  if (settings.rules != settings_.rules) searcher_.forget();
  if (settings.seed != settings_.seed) random_ = Random(settings.seed_in_use());
  network_ = network;
  settings_ = settings;
}

Report XiangqiPlayer::search(const PositionText& position, const Limits& limits, SearchControl& control,
                             const Reporter& reporter) {
  const Game game(position.fen, position.moves);
  const MoveList moves = allowed_moves(game.position(), limits);
  if (moves.empty()) return {};
  if (const auto report = recall(game, moves, limits)) return *report;
  if (!limits.mate) return think(game, moves, limits, control, reporter);

  const MateSolution solution =
      find_mate(game, moves, xiangqi_rules(settings_.rules), limits,
                TimeBudget(limits, Parameters{}.time_moves_expected), settings_.hash_megabytes, control);
  if (solution.status == MateSolution::Status::mate) {
    const int plies = static_cast<int>(solution.line.size());
    return {
        {line_of(game.position(), solution.line, mate_score - plies, plies, plies)}, solution.nodes, control.elapsed()};
  }
  // There is no such mate, or no time to find it, but the caller still needs a move.
  Limits brief = limits;
  brief.soft_nodes = 100'000;
  return think(game, moves, brief, control, reporter);
}

std::optional<Report> XiangqiPlayer::recall(const Game& game, const MoveList& moves, const Limits& limits) {
  const bool analysing = !limits.is_bounded() || limits.mate || limits.multi_pv > 1 || !limits.search_moves.empty();
  if (!settings_.use_vault || analysing) return std::nullopt;
  const auto move = vault_.choose(game, xiangqi_rules(settings_.rules), {moves.begin(), moves.end()});
  if (!move) return std::nullopt;
  const int score = xiangqi::evaluate(game.position(), network_in_use());
  return Report{.lines = {line_of(game.position(), {&*move, 1}, score, 1, 1)}, .from_vault = true};
}

Report XiangqiPlayer::think(const Game& game, const MoveList& moves, const Limits& limits, const SearchControl& control,
                            const Reporter& reporter) {
  const auto report_of = [&](const SearchResult& result) {
    Report report{{}, result.nodes, control.elapsed()};
    if (report.elapsed >= std::chrono::seconds(1)) report.hash_fill = searcher_.table().fill();
    for (const RootMove& root : result.lines) {
      if (std::ssize(report.lines) == std::max(limits.multi_pv, 1)) break;
      report.lines.push_back(line_of(game.position(), root.line.moves(), root.score, root.depth, root.selective_depth));
    }
    return report;
  };
  Searcher::Listener listener;
  if (reporter) listener = [&](const SearchResult& result) { reporter(report_of(result)); };

  const Level level(settings_.skill_level);
  const bool holds_back = settings_.skill_level < Settings::full_strength && !limits.infinite && !limits.mate;
  SearchResult result = searcher_.search(game, moves, xiangqi_rules(settings_.rules),
                                         holds_back ? level.narrowed(limits) : limits, control, listener);
  if (holds_back) level.choose(result, game.position(), moves, random_);
  return report_of(result);
}

int XiangqiPlayer::evaluate(const PositionText& position) const {
  return xiangqi::evaluate(Game(position.fen, position.moves).position(), network_in_use());
}

Evaluation XiangqiPlayer::explain(const PositionText& position) const {
  const Position board = Game(position.fen, position.moves).position();
  Evaluation evaluation{.seats = {std::string(name_of(Side::red)), std::string(name_of(Side::black))},
                        .seat_to_move = index(board.side_to_move()),
                        .totals = {0, 0},
                        .phase = Evaluation::Phase{phase_of(board), full_phase},
                        .classic = xiangqi::evaluate(board, nullptr),
                        .network = xiangqi::evaluate(board, network_)};
  ClassicEvaluation classic;
  classic.prepare(board);
  const auto breakdown = classic.breakdown(board);
  for (std::size_t row = 0; row < breakdown.size(); ++row) {
    const auto [red, black] = breakdown[row];
    evaluation.terms.push_back({term::all[row].name, {red, black}});
    evaluation.totals[0] += red;
    evaluation.totals[1] += black;
  }
  return evaluation;
}

std::vector<BookMove> XiangqiPlayer::book_moves(const PositionText& position) const {
  return vault_.known_moves(Game(position.fen, position.moves));
}

std::optional<HashProbe> XiangqiPlayer::probe(const PositionText& position) const {
  const Position board = Game(position.fen, position.moves).position();
  const auto entry = searcher_.table().find(board.key());
  if (!entry) return std::nullopt;
  const Move move = Move::from_code(entry->move);
  if (move && !is_legal(board, move)) return std::nullopt;
  return HashProbe{move ? to_text(move) : "", public_score(entry->score), entry->bound, entry->depth};
}

}  // namespace yueqi::xiangqi

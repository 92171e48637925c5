#include "protocol/games/xiangqi_player.h"

#include "engine/xiangqi/board/move_text.h"
#include "engine/xiangqi/classic/phase.h"
#include "engine/xiangqi/mate/go_mate.h"
#include "engine/xiangqi/search/levels.h"
#include "engine/xiangqi/search/wdl.h"
#include "protocol/games/table_mate.h"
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

Score reported_score(int score) {
  Score reported = public_score(score);
  if (is_proven(score) && !is_mate(score)) {
    reported.tablebase_plies = score > 0 ? tablebase_win_score - score : -(tablebase_win_score + score);
  }
  return reported;
}

// Enough for a real score and a line of several moves, in a few milliseconds.
Limits glance(const Limits& limits) {
  constexpr int depth = 6;
  constexpr std::uint64_t nodes = 10'000;
  Limits brief{.depth = std::min(limits.depth.value_or(depth), depth),
               .nodes = std::min(limits.nodes.value_or(nodes), nodes)};
  if (const auto time = TimeBudget(limits, Parameters{}.time_moves_expected).hard_limit()) {
    brief.move_time = std::chrono::duration_cast<Milliseconds>(*time);
  }
  return brief;
}

// None at full strength.
std::optional<Level> level_of(const Settings& settings, const Limits& limits) {
  if (settings.skill_level == Settings::full_strength || limits.infinite || limits.mate) return std::nullopt;
  return Level(settings.elo.value_or(Settings::elo_of_level(settings.skill_level)));
}

MoveList without(const MoveList& moves, Move left_out) {
  MoveList rest;
  for (const Move move : moves) {
    if (move != left_out) rest.push_back(move);
  }
  return rest;
}

Line line_of(const Position& position, std::span<const Move> moves, int score, int depth, int selective_depth) {
  Line line{depth, std::max(depth, selective_depth), reported_score(score), wdl_of(score, phase_of(position)), {}};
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
  const bool changes_tables = settings.tablebase_path != settings_.tablebase_path;
  std::shared_ptr<const Tablebases> endings;
  if (changes_tables && !settings.tablebase_path.empty())
    endings = std::make_shared<Tablebases>(settings.tablebase_path);
  vault_.configure(settings);
  if (std::cmp_not_equal(settings.hash_megabytes, searcher_.table().megabytes())) {
    searcher_.resize_table(settings.hash_megabytes);
  }
  if (settings.threads != settings_.threads || settings.use_network != settings_.use_network || network != network_) {
    searcher_.set_up(settings.threads, settings.use_network ? network : nullptr);
  }
  if (changes_tables) searcher_.set_tablebases(endings);
  if (settings.rules != settings_.rules) searcher_.forget();
  if (settings.seed != settings_.seed) random_ = Random(settings.seed_in_use());
  network_ = network;
  settings_ = settings;
}

Report XiangqiPlayer::search(const Referee& position, const Limits& limits, SearchControl& control,
                             const Reporter& reporter) {
  const Game& game = game_of(position);
  const MoveList moves = allowed_moves(game.position(), limits);
  if (moves.empty()) return {};
  if (const auto known = recall(game, moves, limits)) {
    MoveList only;
    only.push_back(*known);
    if (limits.studies_vault_move) return think(game, only, limits, control, reporter, true);
    return think(game, only, glance(limits), control, {}, true);
  }
  if (!limits.mate) return think(game, moves, limits, control, reporter);
  if (const auto report = prove_mates(game, moves, limits, control)) return *report;
  // There is no such mate, or no time to find it, but the caller still needs a move.
  Limits brief = limits;
  brief.soft_nodes = 100'000;
  return think(game, moves, brief, control, reporter);
}

std::optional<Move> XiangqiPlayer::recall(const Game& game, const MoveList& moves, const Limits& limits) {
  const bool analysing = !limits.is_bounded() || limits.mate || limits.multi_pv > 1 || !limits.search_moves.empty();
  const auto level = level_of(settings_, limits);
  if (!settings_.use_vault || analysing || (level && game.plies_played() >= level->vault_plies())) return std::nullopt;
  return vault_.choose(game, rules_going_on(game, xiangqi_rules(settings_.rules)), {moves.begin(), moves.end()});
}

// As many mates as there are to be lines, each with another first move, and the shortest first.
std::optional<Report> XiangqiPlayer::prove_mates(const Game& game, MoveList moves, Limits limits,
                                                 const SearchControl& control) const {
  Report report;
  const std::optional<std::uint64_t> all_nodes = limits.nodes;
  while (!moves.empty() && std::ssize(report.lines) < std::max(limits.multi_pv, 1)) {
    if (all_nodes) limits.nodes = *all_nodes - std::min(report.nodes, *all_nodes - 1);
    const std::vector<Move> line = prove_mate(game, moves, limits, control, report);
    if (line.empty()) break;
    const int plies = static_cast<int>(line.size());
    report.lines.push_back(line_of(game.position(), line, mate_score - plies, plies, plies));
    moves = without(moves, line[0]);
  }
  if (report.lines.empty()) return std::nullopt;
  std::ranges::stable_sort(report.lines, {}, &Line::depth);
  report.elapsed = control.elapsed();
  return report;
}

// Empty if none is found. Adds its work to the report's counts.
std::vector<Move> XiangqiPlayer::prove_mate(const Game& game, const MoveList& moves, const Limits& limits,
                                            const SearchControl& control, Report& report) const {
  const Rules rules = rules_going_on(game, xiangqi_rules(settings_.rules));
  if (const Tablebases* endings = searcher_.tablebases()) {
    const int most_plies =
        std::min(2 * std::min(limits.mate.value(), longest_table_mate) - 1, limits.depth.value_or(INT_MAX));
    if (const auto line = table_mate(*endings, game, moves, rules, most_plies)) {
      report.tablebase_hits += line->size();
      return *line;
    }
  }
  const TimeBudget budget(limits, Parameters{}.time_moves_expected);
  const MateSolution solution = find_mate(game, moves, rules, limits, budget, settings_.hash_megabytes, control);
  report.nodes += solution.nodes;
  return solution.status == MateSolution::Status::mate ? solution.line : std::vector<Move>();
}

Report XiangqiPlayer::think(const Game& game, const MoveList& moves, const Limits& limits, const SearchControl& control,
                            const Reporter& reporter, bool from_vault) {
  const Rules rules = rules_going_on(game, xiangqi_rules(settings_.rules));
  const Tablebases* endings = searcher_.tablebases();
  const bool in_tables = endings != nullptr && endings->probe(game.position(), rules.repetition);
  const auto report_of = [&](const SearchResult& result) {
    Report report{{}, result.nodes, control.elapsed(), 0, from_vault, result.tablebase_hits};
    if (report.elapsed >= std::chrono::seconds(1)) report.hash_fill = searcher_.table().fill();
    for (const RootMove& root : result.lines) {
      if (std::ssize(report.lines) == std::max(limits.multi_pv, 1)) break;
      report.lines.push_back(line_of(game.position(), root.line.moves(), root.score, root.depth, root.selective_depth));
      report.lines.back().is_lower_bound = root.is_lower_bound;
      if (in_tables && root.score == 0) report.lines.back().wdl = Wdl{0, 1000, 0};
    }
    return report;
  };
  Searcher::Listener listener;
  if (reporter) listener = [&](const SearchResult& result) { reporter(report_of(result)); };

  const auto level = level_of(settings_, limits);
  const auto biases = level && !from_vault ? level->biases(game.position(), moves, random_) : std::vector<int>();
  SearchResult result =
      searcher_.search(game, moves, rules, level ? level->narrowed(limits) : limits, control, listener, biases);
  // A GUI needs a move to ponder on, and a client with no board of its own takes a line of one move for the game's end.
  if (result.lines[0].line.moves().size() == 1) add_answer(game, rules, result.lines[0]);
  return report_of(result);
}

// Lengthens a line of one move, unless that move ends the game.
void XiangqiPlayer::add_answer(Game game, const Rules& rules, RootMove& root) {
  game.make(root.move);
  if (judge(game, rules).is_over()) return;
  // Too few nodes to call for other threads, or to count on any clock.
  const SearchResult answer =
      searcher_.search(game, legal_moves(game.position()), rules, {.nodes = 200}, SearchControl());
  root.line.assign(root.move, answer.lines[0].line);
}

int XiangqiPlayer::evaluate(const Referee& position) const {
  return xiangqi::evaluate(game_of(position).position(), network_in_use());
}

Evaluation XiangqiPlayer::explain(const Referee& position) const {
  const Position board = game_of(position).position();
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

std::vector<BookMove> XiangqiPlayer::book_moves(const Referee& position) const {
  return vault_.known_moves(game_of(position));
}

std::optional<HashProbe> XiangqiPlayer::probe(const Referee& position) const {
  const Position board = game_of(position).position();
  const auto entry = searcher_.table().find(board.key());
  if (!entry) return std::nullopt;
  const Move move = Move::from_code(entry.move);
  if (move && !is_legal(board, move)) return std::nullopt;
  return HashProbe{move ? to_text(move) : "", reported_score(entry.score), entry.bound, entry.depth};
}

std::optional<TablebaseStatus> XiangqiPlayer::tablebases() const {
  const Tablebases* endings = searcher_.tablebases();
  if (endings == nullptr) return std::nullopt;
  return TablebaseStatus{endings->size(), endings->left_out()};
}

}  // namespace yueqi::xiangqi

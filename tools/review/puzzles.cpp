#include "tools/review/puzzles.h"

#include <algorithm>

#include "engine/base/text.h"
#include "engine/xiangqi/board/move_generation.h"
#include "engine/xiangqi/board/move_text.h"
#include "protocol/games/xiangqi_referee.h"
#include "tools/console/language.h"
#include "tools/console/search_options.h"
#include "tools/display/rules_tag.h"
#include "vault/records/record_rules.h"
#include "vault/records/write.h"

namespace yueqi::review {
namespace {

using xiangqi::Game;
using xiangqi::Move;

constexpr std::size_t longest_solution = 11;
constexpr std::size_t longest_sequel = 6;

// The mover's share of the point with the best of the other moves. Nothing if there is none.
std::optional<double> share_without(const std::string& move, const Referee& position, Player& player, Limits limits) {
  limits.banned_moves = {move};
  const Report report = terminal::think(player, position, limits);
  if (report.lines.empty()) return std::nullopt;
  return expectation(report.lines[0].score, xiangqi::game_of(position).position());
}

// A shallow search rules most positions out, and the move that was played often does so without one.
bool looks_like_a_puzzle(const MoveReview& review, const Game& game, Player& player, Limits limits) {
  const Move key = parsed_line(review.best_line).front();
  const bool was_found = review.best_line.front() == review.move;
  const double best = review.best.shares[review.seat];
  if (!goal_of(best, was_found ? 0 : review.played.shares[review.seat])) return false;
  const bool takes_back =
      game.length() > 0 && game.ply().captured != xiangqi::Piece::none && game.ply().move.to() == key.to();
  if (takes_back && was_found) return false;
  if (!review.best.score.mate_plies) limits.depth = std::max(review.depth - 2, std::min(review.depth, 4));
  const auto second = share_without(to_text(key), *referee_at({}, {game.fen(), {}}), player, limits);
  return second && goal_of(best, *second);
}

// The puzzle must hold without the game's history, which its file lacks.
std::optional<Puzzle> confirmed_puzzle(const std::string& fen, Player& player, const Limits& limits,
                                       const RuleSettings& rules) {
  std::optional<Puzzle> puzzle;
  const auto position = referee_at({}, {fen, {}}, rules);
  const Game& game = xiangqi::game_of(*position);
  std::vector<std::string> moves;
  while (moves.size() < longest_solution && !position->verdict().over) {
    const Line best = terminal::think(player, *position, limits).lines.at(0);
    const auto second = share_without(best.moves[0], *position, player, limits);
    const auto goal = second ? goal_of(expectation(best.score, game.position()), *second) : std::nullopt;
    if (!goal || (puzzle && puzzle->goal != goal)) break;
    moves.push_back(position->play(best.moves[0]));
    const auto sequel = std::span(best.moves).subspan(1, std::min(best.moves.size() - 1, longest_sequel));
    puzzle = Puzzle{fen, *goal, parsed_line(moves), parsed_line(sequel)};
    if (sequel.empty()) break;
    moves.push_back(position->play(sequel[0]));
  }
  return puzzle;
}

}  // namespace

std::optional<Goal> goal_of(double best, double second) {
  if (best >= 0.8 && second <= 0.6) return Goal::win;
  if (best >= 0.4 && second <= 0.2) return Goal::save;
  return std::nullopt;
}

std::vector<Puzzle> find_puzzles(const vault::Record& record, std::size_t first, std::span<const MoveReview> reviews,
                                 Player& player, const Limits& limits) {
  std::vector<Puzzle> puzzles;
  Game game(record.start());
  const std::vector<Move> line = record.main_line();
  for (const Move move : std::span(line).first(first)) game.make(move);
  for (const MoveReview& review : reviews) {
    std::optional<Puzzle> puzzle;
    if (looks_like_a_puzzle(review, game, player, limits)) {
      puzzle = confirmed_puzzle(game.fen(), player, closer_look(limits, 4), record.rules);
    }
    if (interrupted()) break;
    if (puzzle) puzzles.emplace_back(std::move(*puzzle)).played = line[first];
    game.make(line[first++]);
  }
  return puzzles;
}

bool PuzzleFile::is_one(std::string_view head) {
  return head.find(formatted("\n[{} \"", vault::puzzle_format_tag)) < head.find("\n[Result \"");
}

void PuzzleFile::add(const Puzzle& puzzle, const vault::Record& source) {
  vault::Record record(xiangqi::parse_fen(puzzle.fen));
  xiangqi::Position position = record.start().position;
  if (asked_.contains(position.key())) return;
  for (const Move move : puzzle.solution) {
    if (position.side_to_move() == record.start().position.side_to_move()) asked_.insert(position.key());
    position.make(move);
  }

  record.tags = source.tags;
  // These seat the players of a saved game.
  for (const char* name : {"YueqiPeople", "YueqiLevel"}) record.set_tag(name, "");
  record.rules = source.rules;
  set_rule_tags(record);
  record.set_tag(vault::puzzle_format_tag, "1");
  record.set_tag("Goal", puzzle.goal == Goal::win ? "win" : "save");

  // No remark comes before the key, where it would give that away.
  const vault::Record::NodeId last = record.add_line(vault::Record::root, puzzle.solution);
  record.add_comment(
      record.node(vault::Record::root).next,
      puzzle.played == puzzle.solution.front()
          ? tr("This move was found in the game.")
          : tr("The game went {} instead.", vault::write_move(record.start().position, puzzle.played, notation_)));
  if (!puzzle.sequel.empty()) {
    record.add_comment(last, tr("Play may go on {}.", join(vault::write_line(position, puzzle.sequel, notation_))));
  }
  text_ += (size_++ > 0 ? "\n" : "") + vault::write_pgn(record, notation_);
}

}  // namespace yueqi::review

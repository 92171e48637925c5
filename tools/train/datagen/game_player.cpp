#include "tools/train/datagen/game_player.h"

#include "tools/rating/game_clock.h"
#include "tools/train/datagen/table_games.h"

namespace yueqi::training {
namespace {

using namespace xiangqi;

constexpr int longest_game = 400;

// Tells when a game has left the open middlegames, in which games between strong players are decided.
class MiddlegameWatch {
 public:
  bool has_left(int score, const Game& game) {
    const bool is_open = std::abs(score) < 500 && count_of(game.position().pieces() & major_pieces) >= 6;
    // The plies beyond it serve the labels of those before.
    plies_outside_ = is_open ? 0 : plies_outside_ + 1;
    return plies_outside_ >= 4 || game.no_capture_plies() >= 30;
  }

 private:
  int plies_outside_ = 0;
};

// Cuts decided and dead games short.
class Adjudicator {
 public:
  explicit Adjudicator(bool plays_wins_out) : plays_wins_out_(plays_wins_out) {}

  // Red's half points, once the result is plain.
  std::optional<int> result_after(int red_score, const Game& game) {
    decided_plies_ = std::abs(red_score) >= 1300 || is_mate(red_score) ? decided_plies_ + 1 : 0;
    level_plies_ = std::abs(red_score) <= 30 ? level_plies_ + 1 : 0;
    // An ending is played out: the engine's belief in a win would only confirm itself.
    const bool is_ending = count_of(game.position().pieces() & attacking_pieces) <= 4;
    if (is_mate(red_score) || (decided_plies_ >= 4 && !plays_wins_out_ && !is_ending)) return red_score > 0 ? 2 : 0;
    const bool dead = (level_plies_ >= 12 && game.no_capture_plies() >= 12 && game.length() >= 40) ||
                      level_plies_ >= 30 || (game.no_capture_plies() >= 50 && std::abs(red_score) <= 180);
    if (dead || game.length() >= longest_game) return 1;
    return std::nullopt;
  }

 private:
  bool plays_wins_out_;
  int decided_plies_ = 0;
  int level_plies_ = 0;
};

// One side of one game.
class Seat {
 public:
  Seat(Searcher& searcher, const Pace& pace) : searcher_(searcher), limits_(pace.limits) {
    if (pace.clock) clock_.emplace(*pace.clock);
  }

  PlayedGame::Ply choose(const Game& game) {
    if (clock_) limits_.clock = clock_->reading();
    const SearchControl control;
    const SearchResult result = searcher_.search(game, legal_moves(game.position()), {}, limits_, control);
    if (clock_) clock_->charge_move(std::chrono::round<match::GameClock::Duration>(control.time_spent()));
    return {result.lines[0].move, static_cast<std::int16_t>(result.lines[0].score)};
  }

 private:
  Searcher& searcher_;
  Limits limits_;
  std::optional<match::GameClock> clock_;
};

}  // namespace

Pace Pace::strict(const SelfPlayOptions& options) {
  Pace pace{{}, options.clock};
  if (!pace.clock) pace.limits.nodes = options.nodes;
  return pace;
}

Pace Pace::loose(const SelfPlayOptions& options) {
  Pace pace = strict(options);
  pace.limits.soft_nodes = pace.limits.nodes;
  if (pace.limits.nodes) *pace.limits.nodes *= 8;
  return pace;
}

std::optional<PlayedGame> play_game(const Starts::Start& start, Searcher& red, Searcher& black, const Pace& pace,
                                    Random& random) {
  red.forget();
  if (&black != &red) black.forget();
  std::array seats{Seat(red, pace), Seat(black, pace)};
  Game game(Fen{start.position});
  if (judge(game).is_over()) return std::nullopt;
  PlayedGame played{game.fen(), 1, {}};
  Adjudicator adjudicator(start.plays_wins_out || random.below(10) == 0);
  MiddlegameWatch watch;
  while (true) {
    if (red.tablebases() != nullptr && finish_by_table(game, played, *red.tablebases(), random)) return played;
    const Side mover = game.position().side_to_move();
    const PlayedGame::Ply best = seats[index(mover)].choose(game);
    if (game.length() == 0 && std::abs(best.score) > start.largest_lead) return std::nullopt;
    played.plies.push_back(best);
    game.make(best.move);

    const Outcome outcome = judge(game);
    const auto result = !outcome.is_over()
                            ? adjudicator.result_after(mover == Side::red ? best.score : -best.score, game)
                        : !outcome.winner ? 1
                                          : 2 * (outcome.winner == Side::red);
    if (result) {
      played.red_half_points = *result;
      return played;
    }
    if (start.stops_with_middlegame && watch.has_left(best.score, game)) {
      // A last stray move tells the labels that there is no result.
      played.plies.push_back({legal_moves(game.position())[0], PlayedGame::Ply::stray});
      return played;
    }
  }
}

double red_expectation(const PlayedGame& game) {
  if (game.plies.size() < 3 || game.plies.back().score != PlayedGame::Ply::stray) return game.red_half_points / 2.0;
  // Both players' views count, so that neither gains by optimism.
  const auto last = std::span(game.plies).last(3);
  const double movers = (1 + expected_result(last[0].score) - expected_result(last[1].score)) / 2;
  const bool red_moved = (parse_fen(game.fen).position.side_to_move() == Side::red) == (game.plies.size() % 2 == 1);
  // How far a decided game has run on by then is chance.
  return std::clamp(red_moved ? movers : 1 - movers, 0.15, 0.85);
}

GamePair play_pair(const std::function<Starts::Start()>& pick_start, Searcher& first, Searcher& second,
                   const Pace& pace, Random& random) {
  while (true) {
    const Starts::Start start = pick_start();
    Random same_luck = random;
    auto as_red = play_game(start, first, second, pace, random);
    if (!as_red) continue;
    if (auto as_black = play_game(start, second, first, pace, same_luck)) {
      return {{std::move(*as_red), std::move(*as_black)}};
    }
  }
}

}  // namespace yueqi::training

#include "tools/match/game.h"

#include "protocol/games/wording.h"
#include "tools/match/adjudicator.h"
#include "tools/match/sides.h"
#include "tools/rating/game_clock.h"

namespace yueqi::match {
namespace {

class Game {
 public:
  Game(const MatchConfig& config, const PositionText& opening, std::span<EngineClient* const> engines)
      : config_(config), engines_(engines), referee_(make_referee(config.variant, config.rules)) {
    position_.fen = record_.fen = opening.fen;
    referee_->set_position(position_);
    record_.sides = sides_by_seat(*referee_);
    start_fen_ = referee_->fen();
    for (int seat = 0; seat < std::ssize(engines); ++seat) {
      record_.seat_names.push_back(referee_->seat_name(seat));
      const auto control = engines[seat]->config().clock();
      clocks_.push_back(control ? std::optional(GameClock(*control)) : std::nullopt);
    }
    for (const std::string& move : opening.moves) make({{move}, referee_->seat_to_move(), true});
  }

  GameRecord play() && {
    try {
      for (seat_ = 0; seat_ < std::ssize(engines_); ++seat_) engines_[seat_]->new_game();
      std::optional<GameResult> result;
      while (!result) result = play_move();
      record_.result = *result;
    } catch (const EngineFault& fault) {
      record_.result = forfeit(fault.ending(), sentence_of(fault));
    }
    record_.final_fen = referee_->fen();
    for (EngineClient* engine : engines_) {
      try {
        engine->stop_pondering();
      } catch (const EngineFault&) {
        continue;  // the game is decided all the same
      }
    }
    return std::move(record_);
  }

 private:
  std::optional<GameResult> play_move() {
    seat_ = referee_->seat_to_move();
    const PlayedMove played =
        referee_->has_retired(seat_)
            ? PlayedMove{{"pass"}, seat_}
            : engines_[seat_]->search(position_, start_fen_, readings(), time_allowed(), engines_[other_seat()]);
    if (played.reply.resigns) return forfeit(Ending::resignation, sentence("resigned"));
    if (played.reply.move.empty())
      return forfeit(Ending::illegal_move, sentence("gave no move, which is illegal while it has one"));
    try {
      make(played);
    } catch (const Error& error) {
      return forfeit(Ending::illegal_move, sentence("played an illegal move: {}", error));
    }
    if (auto& clock = clocks_[seat_]) {
      clock->charge_move(played.time);
      record_.moves.back().time_left = clock->left();
    }

    const Verdict verdict = referee_->verdict();
    if (verdict.over) return GameResult{Ending::rules, verdict.winner, {}, ruling_of(verdict), verdict.places};
    std::optional<GameResult> result = adjudicate(config_.adjudication, record_);
    if (!result && engines_[seat_]->config().ponder) ponder_on(played.reply.ponder);
    return result;
  }

  // A guess that is illegal, or that would end the game, is passed over.
  void ponder_on(const std::string& guess) {
    const auto ahead = referee_->clone();
    PositionText position = position_;
    try {
      position.moves.push_back(ahead->play(guess));
    } catch (const Error&) {
      return;
    }
    if (!ahead->verdict().over) engines_[seat_]->ponder(position, start_fen_, readings());
  }

  void make(PlayedMove played) {
    played.reply.move = referee_->play(played.reply.move);
    position_.moves.push_back(played.reply.move);
    record_.moves.push_back(std::move(played));
  }

  int other_seat() const { return seat_ == 0 ? 1 : 0; }
  Clocks readings() const { return {seat_, reading(seat_), reading(other_seat())}; }

  std::optional<Clock> reading(int seat) const {
    const auto& clock = clocks_[seat];
    return clock ? std::optional(clock->reading()) : std::nullopt;
  }

  std::optional<GameClock::Duration> time_allowed() const {
    const EngineConfig& engine = engines_[seat_]->config();
    if (const auto& clock = clocks_[seat_]) return clock->left() + engine.time_margin.value_or(Milliseconds(0));
    if (engine.move_time) return *engine.move_time + engine.time_margin.value_or(Milliseconds(500));
    return std::nullopt;
  }

  GameResult forfeit(Ending ending, const Sentence& what) const {
    const std::vector<int>& sides = record_.sides;
    const auto other = static_cast<int>(std::ranges::find(sides, 1 - sides[seat_]) - sides.begin());
    return {ending, count_sides(*referee_) == 2 ? std::optional(other) : std::nullopt, seat_,
            sentence("{} ({}) {}", seat_title(record_.seat_names[seat_]), engines_[seat_]->config().name, what)};
  }

  const MatchConfig& config_;
  std::span<EngineClient* const> engines_;
  std::unique_ptr<Referee> referee_;
  std::vector<std::optional<GameClock>> clocks_;
  PositionText position_;
  std::string start_fen_;
  GameRecord record_;
  int seat_ = 0;  // whose engine we are talking to
};

}  // namespace

GameRecord play_game(const MatchConfig& config, const PositionText& opening, std::span<EngineClient* const> engines) {
  return Game(config, opening, engines).play();
}

}  // namespace yueqi::match

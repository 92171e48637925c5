#pragma once

#include <vector>

#include "engine/checkers/search/searcher.h"
#include "protocol/api/player.h"

namespace yueqi::checkers {

class CheckersPlayer final : public Player {
 public:
  // `armies` is a count or a list, as `variant checkers` takes it. Throws Error.
  CheckersPlayer(std::string_view armies, const Settings& settings);

  void configure(const Settings& settings) override;
  void new_game() override;
  // The report has no line once an army has finished.
  Report search(const PositionText& position, const Limits& limits, SearchControl& control,
                const Reporter& reporter) override;
  int evaluate(const PositionText& position) const override;
  Evaluation explain(const PositionText& position) const override;

 private:
  Game game_of(const PositionText& position) const;

  std::vector<Army> start_seats_;
  Settings settings_;
  Searcher searcher_;
};

}  // namespace yueqi::checkers

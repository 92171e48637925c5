#pragma once

#include "engine/checkers/search/searcher.h"
#include "protocol/api/player.h"

namespace yueqi::checkers {

class CheckersPlayer final : public Player {
 public:
  explicit CheckersPlayer(const Settings& settings);

  void configure(const Settings& settings) override;
  void new_game() override;
  // The report has no line once an army has finished.
  Report search(const Referee& position, const Limits& limits, SearchControl& control,
                const Reporter& reporter) override;
  int evaluate(const Referee& position) const override;
  Evaluation explain(const Referee& position) const override;

 private:
  Settings settings_;
  Searcher searcher_;
};

}  // namespace yueqi::checkers

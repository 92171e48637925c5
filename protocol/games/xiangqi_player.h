#pragma once

#include <memory>

#include "engine/base/random.h"
#include "engine/xiangqi/search/searcher.h"
#include "protocol/api/player.h"
#include "protocol/games/vault_advisor.h"

namespace yueqi::xiangqi {

class XiangqiPlayer final : public Player {
 public:
  explicit XiangqiPlayer(const Settings& settings);

  void configure(const Settings& settings) override;
  void new_game() override { searcher_.forget(); }
  Report search(const Referee& position, const Limits& limits, SearchControl& control,
                const Reporter& reporter) override;
  int evaluate(const Referee& position) const override;
  Evaluation explain(const Referee& position) const override;
  std::vector<BookMove> book_moves(const Referee& position) const override;
  std::optional<HashProbe> probe(const Referee& position) const override;
  std::optional<TablebaseStatus> tablebases() const override;

 private:
  std::shared_ptr<const Network> network_in_use() const { return settings_.use_network ? network_ : nullptr; }
  std::optional<Move> recall(const Game& game, const MoveList& moves, const Limits& limits);
  std::optional<Report> prove_mates(const Game& game, MoveList moves, Limits limits,
                                    const SearchControl& control) const;
  std::vector<Move> prove_mate(const Game& game, const MoveList& moves, const Limits& limits,
                               const SearchControl& control, Report& report) const;
  Report think(const Game& game, const MoveList& moves, const Limits& limits, const SearchControl& control,
               const Reporter& reporter, bool from_vault = false);
  void add_answer(Game game, const Rules& rules, RootMove& root);

  Settings settings_;
  std::shared_ptr<const Network> network_;
  Searcher searcher_;
  VaultAdvisor vault_;
  Random random_;
};

}  // namespace yueqi::xiangqi

// A rating list for people and for scripts, and `yueqi match rate`.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "tools/match/rating/game_pool.h"
#include "vault/records/batch.h"

namespace yueqi::match {

class RatingReport {
 public:
  RatingReport(const GamePool& pool, const RatingOptions& options);

  // The list, and the cross table of its first players.
  std::string text() const;
  std::string json() const;
  int groups() const { return list_.groups; }

 private:
  std::string table() const;
  std::string cross_table() const;
  std::string notes() const;

  const GamePool& pool_;
  RatingOptions options_;
  RatingList list_;
  std::vector<int> order_;                       // by group, and the best first
  std::vector<Tally> totals_;                    // by player
  std::vector<std::map<int, Tally>> opponents_;  // by player, then by the opponent's place in the order
  std::int64_t games_ = 0;
};

struct RateRequest {
  std::vector<std::string> paths;
  std::string anchor;  // NAME=ELO; may be empty
  std::optional<double> red_advantage;
  bool json = false;
};

// These throw Error.
GamePool gather_games(std::span<const std::string> paths, vault::Batch& batch);
void rate_command(const RateRequest& request, const GamePool& pool);

}  // namespace yueqi::match

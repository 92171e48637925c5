#pragma once

#include <map>
#include <memory>
#include <utility>

#include "tools/match/engines/engine_client.h"
#include "tools/match/schedule.h"

namespace yueqi::match {

// The engines of one thread, started when first needed and kept from game to game.
class EnginePool {
 public:
  explicit EnginePool(const MatchContext& context) : context_(context) {}
  EnginePool(const EnginePool&) = delete;
  EnginePool& operator=(const EnginePool&) = delete;
  ~EnginePool();

  // An engine that fills several seats has one copy for each. Throws Error if it cannot be started.
  EngineClient& client(int engine, int copy = 0);
  // Throws Abandoned, or Error if an engine cannot be started.
  GameRecord play(const Fixture& fixture, const PositionText& opening);

 private:
  using Key = std::pair<int, int>;

  EngineClient& client_with_retries(Key key);

  const MatchContext& context_;
  std::map<Key, std::unique_ptr<EngineClient>> clients_;
};

}  // namespace yueqi::match

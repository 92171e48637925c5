#include "tools/match/engines/engine_pool.h"

#include <algorithm>

#include "tools/match/game.h"

namespace yueqi::match {

EnginePool::~EnginePool() {
  for (const auto& [key, client] : clients_) {
    if (client) client->quit();
  }
}

EngineClient& EnginePool::client(int engine, int copy) {
  std::unique_ptr<EngineClient>& client = clients_[{engine, copy}];
  if (!client) client = std::make_unique<EngineClient>(context_.config.engines[engine], context_);
  return *client;
}

// Each engine has started once before, so a failure now may well be passing.
EngineClient& EnginePool::client_with_retries(Key key) {
  for (int attempts_left = 2;; --attempts_left) {
    try {
      return client(key.first, key.second);
    } catch (const Error&) {
      if (attempts_left == 0) throw;
    }
  }
}

GameRecord EnginePool::play(const Fixture& fixture, const PositionText& opening) {
  std::vector<Key> keys;
  std::vector<EngineClient*> seated;
  for (auto engine = fixture.engines.begin(); engine != fixture.engines.end(); ++engine) {
    keys.emplace_back(*engine, static_cast<int>(std::count(fixture.engines.begin(), engine, *engine)));
    seated.push_back(&client_with_retries(keys.back()));
  }
  GameRecord game = play_game(context_.config, opening, seated);
  for (int seat = 0; seat < std::ssize(seated); ++seat) {
    if ((is_fault(game.result.ending) && game.result.loser == seat) || seated[seat]->is_pondering()) {
      clients_.erase(keys[seat]);
    } else if (seated[seat]->config().restart) {
      seated[seat]->quit();
      clients_.erase(keys[seat]);
    }
  }
  return game;
}

}  // namespace yueqi::match

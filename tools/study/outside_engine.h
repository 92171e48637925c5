// Another UCI or UCCI engine as a Player, for `--engine`.
#pragma once

#include <memory>
#include <mutex>
#include <span>
#include <string>

#include "engine/base/error.h"
#include "protocol/api/player.h"
#include "tools/match/config.h"

namespace yueqi::study {

// The engine failed on one position. It is started again for the next.
class LostPosition : public Error {
 public:
  using Error::Error;
};

// Safe to use from many threads. It must outlive its players.
class OutsideEngine {
 public:
  enum class OnFailure : std::uint8_t { lose_position, search_it_ourselves };

  // The words are those of `match`. Throws Error.
  explicit OutsideEngine(std::span<const std::string> words, OnFailure on_failure = OnFailure::lose_position);

  // Starts a process, which on Linux ends with the calling thread. Evaluations and vault moves are our own. Throws
  // Error, and so does the player's search() once the engine has failed on several positions in a row.
  std::unique_ptr<Player> make_player(const Variant& variant, const Settings& settings);

  // As the user named it, or else as it named itself to the first player.
  std::string name();
  // Whether its words set limits, which take the place of a search's own.
  bool has_own_limits() const { return config_.move_time || config_.nodes || config_.depth; }

 private:
  class Driver;

  match::EngineConfig config_;
  OnFailure on_failure_;
  bool names_protocol_ = false;
  std::mutex mutex_;
  std::string name_;
  bool has_met_ = false;
};

}  // namespace yueqi::study

// One running engine, and every way in which it can let us down.
#pragma once

#include <atomic>
#include <functional>
#include <string>

#include "engine/base/error.h"
#include "tools/match/engines/dialect.h"
#include "tools/match/game_record.h"
#include "tools/match/process.h"

namespace yueqi::match {

// The engine misbehaved. The message follows its name: "exited with status 3".
class EngineFault : public Error {
 public:
  EngineFault(Ending ending, const Sentence& what) : Error(what), ending_(ending) {}
  Ending ending() const { return ending_; }

 private:
  Ending ending_;
};

// The match was stopped while we waited for the engine.
struct Abandoned : std::exception {};

// What all the engines of a match share.
struct MatchContext {
  const MatchConfig& config;
  std::function<bool()> stopped;              // asked from any thread, at least ten times a second
  std::function<void(std::string_view)> log;  // may be empty
};

// Every member that waits throws EngineFault or Abandoned.
class EngineClient {
 public:
  // The most that an engine may print in answer to one command.
  static constexpr std::size_t output_limit = std::size_t{16} << 20;

  // Starts the engine and sets it up. Throws Error, naming the engine, if it does not get ready.
  EngineClient(const EngineConfig& engine, const MatchContext& context);

  const EngineConfig& config() const { return engine_; }
  const Identity& identity() const { return identity_; }

  void new_game();
  // `allowed` is the time after which the engine has lost on time, if it plays with a time limit. If it has been
  // pondering on this position, that time starts with `ponderhit`. A pondering `opponent` has its output read
  // meanwhile, so that a full pipe does not hold it up.
  PlayedMove search(const PositionText& position, std::string_view start_fen, const Clocks& clocks,
                    std::optional<std::chrono::microseconds> allowed, EngineClient* opponent = nullptr);
  // Lets it think on `position`, which ends with the move that it expects, until search() or stop_pondering().
  void ponder(const PositionText& position, std::string_view start_fen, const Clocks& clocks);
  void stop_pondering();
  bool is_pondering() const { return pondering_.has_value(); }
  // Asks it to exit and gives it a moment to do so. Does not throw.
  void quit();

  // What a search is made of, for a caller that asks for other things than a match does.
  void synchronise();
  void send(std::string_view command);
  // Hands each line to `take` until that returns true. False at the deadline.
  bool read_until(Deadline deadline, const std::function<bool(std::string_view)>& take,
                  EngineClient* opponent = nullptr);

 private:
  struct Pondering {
    std::vector<std::string> moves;
    Reply reply;
    bool has_answered = false;  // too early, which neither protocol allows
    std::size_t printed = 0;
  };

  void shake_hands();
  // Takes in what it has printed while pondering. Never waits, and leaves any fault for the next wait to find.
  void catch_up();
  [[noreturn]] void report_crash();
  void log(char direction, std::string_view line) const;

  const EngineConfig& engine_;
  const MatchContext& context_;
  ChildProcess process_;
  Identity identity_;
  std::optional<Pondering> pondering_;
};

}  // namespace yueqi::match

#include "tools/match/engines/engine_client.h"

#include <algorithm>
#include <thread>
#include <utility>

#include "engine/base/text.h"
#include "tools/console/printable.h"

namespace yueqi::match {
namespace {

using std::chrono::microseconds;
using std::chrono::steady_clock;

std::string duration_text(microseconds time) { return formatted("{:.3f} s", static_cast<double>(time.count()) / 1e6); }

// As many of the last lines as fit in a message.
std::string_view last_lines(std::string_view text) {
  constexpr std::size_t longest = 200;
  text = trim(text);
  while (text.size() > longest && text.find('\n') != std::string_view::npos) text.remove_prefix(text.find('\n') + 1);
  return text.substr(0, longest);
}

ChildProcess start(const EngineConfig& engine) try { return ChildProcess(engine.command); } catch (const Error& error) {
  const bool has_spaces = engine.command.program.find(' ') != std::string::npos;
  if (has_spaces) fail("engine {}: {} (cmd= is only the program; arguments go in arg=)", engine.name, error);
  fail("engine {}: {}", engine.name, error);
}

}  // namespace

EngineClient::EngineClient(const EngineConfig& engine, const MatchContext& context)
    : engine_(engine), context_(context), process_(start(engine)) {
  try {
    shake_hands();
    for (const std::string& command : setup_commands(engine, identity_, context.config.variant, context.config.rules)) {
      send(command);
    }
    synchronise();
  } catch (const EngineFault& fault) {
    fail("engine {} did not start: it {}", engine.name, fault);
  }
}

void EngineClient::new_game() {
  send(new_game_command(engine_.protocol, identity_));
  synchronise();
}

PlayedMove EngineClient::search(const PositionText& position, std::string_view start_fen, const Clocks& clocks,
                                std::optional<microseconds> allowed, EngineClient* opponent) {
  catch_up();
  const bool is_hit = pondering_ && !pondering_->has_answered && pondering_->moves == position.moves;
  PlayedMove played{{}, clocks.seat};
  if (is_hit) {
    played.reply = std::exchange(pondering_, std::nullopt)->reply;
  } else {
    stop_pondering();
    send(position_command(engine_.protocol, position, start_fen));
    // This also clears away whatever the engine said after its last move.
    synchronise();
  }

  const auto take = [&](std::string_view line) { return read_search_line(engine_.protocol, line, played.reply); };
  const std::string command = is_hit ? "ponderhit" : go_command(engine_, identity_, clocks);
  const auto started = steady_clock::now();
  send(command);
  bool answered = read_until(started + allowed.value_or(engine_.move_timeout), take, opponent);
  if (!answered && !allowed) {
    throw EngineFault(Ending::hang, sentence("hung: no move within timeout={}", duration_text(engine_.move_timeout)));
  }
  const bool flag_fell = !answered;
  if (flag_fell) {
    send("stop");
    answered = read_until(after(Milliseconds(250)), take);
  }
  played.time = std::chrono::duration_cast<microseconds>(steady_clock::now() - started);
  if (allowed && (flag_fell || played.time > *allowed)) {
    const std::string left = duration_text(*allowed);
    throw EngineFault(Ending::time,
                      answered ? sentence("lost on time: it took {} with {} left", duration_text(played.time), left)
                               : sentence("lost on time: it hung, ignoring stop, with {} left", left));
  }
  return played;
}

void EngineClient::ponder(const PositionText& position, std::string_view start_fen, const Clocks& clocks) {
  send(position_command(engine_.protocol, position, start_fen));
  synchronise();
  send(go_command(engine_, identity_, clocks, true));
  pondering_ = Pondering{position.moves};
}

void EngineClient::stop_pondering() {
  if (pondering_ && !pondering_->has_answered) {
    send("stop");
    const auto take = [&](std::string_view line) {
      return read_search_line(engine_.protocol, line, pondering_->reply);
    };
    if (!read_until(after(engine_.ready_timeout), take)) {
      throw EngineFault(Ending::hang,
                        sentence("hung: it still pondered {} after stop", duration_text(engine_.ready_timeout)));
    }
  }
  pondering_.reset();
}

void EngineClient::catch_up() {
  // Only so much at a time, because the opponent's clock is running.
  constexpr int most_lines = 1000;
  std::string line;
  for (int lines = 0; lines < most_lines && pondering_ && !pondering_->has_answered; ++lines) {
    if (pondering_->printed > output_limit) return;
    if (process_.read_line(line, after(Milliseconds(0))) != ChildProcess::Read::line) return;
    log('>', line);
    pondering_->printed += line.size() + 1;
    pondering_->has_answered = read_search_line(engine_.protocol, line, pondering_->reply);
  }
}

void EngineClient::quit() {
  log('<', "quit");
  process_.write("quit\n", after(Milliseconds(0)));
  process_.close_input();
  process_.wait(after(Milliseconds(500)));
}

void EngineClient::shake_hands() {
  const std::string_view hello = greeting(engine_.protocol);
  send(hello);
  const auto take = [&](std::string_view line) { return read_handshake_line(engine_.protocol, line, identity_); };
  if (read_until(after(engine_.ready_timeout), take)) return;
  throw EngineFault(Ending::hang, sentence("did not answer {0} with {0}ok within {1}; check proto= and readytimeout=",
                                           hello, duration_text(engine_.ready_timeout)));
}

void EngineClient::synchronise() {
  send("isready");
  if (read_until(after(engine_.ready_timeout), [](std::string_view line) { return trim(line) == "readyok"; })) return;
  throw EngineFault(Ending::hang, sentence("hung: no readyok within {}", duration_text(engine_.ready_timeout)));
}

void EngineClient::send(std::string_view command) {
  log('<', command);
  if (process_.write(std::string(command) + '\n', after(engine_.ready_timeout))) return;
  throw EngineFault(Ending::hang, sentence("hung: it no longer reads its input"));
}

bool EngineClient::read_until(Deadline deadline, const std::function<bool(std::string_view)>& take,
                              EngineClient* opponent) {
  std::string line;
  std::size_t printed = 0;
  Deadline pause = after(Milliseconds(100));
  do {
    if (context_.stopped()) throw Abandoned();
    if (steady_clock::now() >= pause) {
      if (opponent != nullptr) opponent->catch_up();
      pause = after(Milliseconds(100));
    }
    switch (process_.read_line(line, std::min(deadline, pause))) {
      case ChildProcess::Read::closed: report_crash();
      case ChildProcess::Read::too_long:
        throw EngineFault(Ending::flood, sentence("flooded its output with a line of over 1 MiB"));
      case ChildProcess::Read::timeout: break;
      case ChildProcess::Read::line:
        log('>', line);
        if (take(line)) return true;
        printed += line.size() + 1;
        if (printed > output_limit)
          throw EngineFault(Ending::flood, sentence("flooded its output with over 16 MiB in one answer"));
    }
  } while (steady_clock::now() < deadline);
  return false;
}

void EngineClient::report_crash() {
  const auto status = process_.wait(after(Milliseconds(500)));
  // A scheduler that ends a job signals all its processes, and ours may be a moment behind: that is no crash.
  if (status && status->signal > 0) std::this_thread::sleep_for(Milliseconds(100));
  if (context_.stopped()) throw Abandoned();
  const std::string last_words = printable(last_lines(process_.error_output()));
  const Sentence end = status ? status->wording() : sentence("closed its output");
  throw EngineFault(Ending::crash, last_words.empty() ? sentence("crashed and {}", end)
                                                      : sentence("crashed and {} after printing: {}", end, last_words));
}

void EngineClient::log(char direction, std::string_view line) const {
  if (context_.log) context_.log(formatted("{}({}) {} {}", engine_.name, process_.id(), direction, line));
}

}  // namespace yueqi::match

// An engine that moves at once, at random but repeatably, and misbehaves on request. Its arguments are KEY=VALUE:
//   act=WHAT    what it does in place of a move (see misbehave), on search number `at` of its life (default 1)
//   start=WHAT  the same in place of the handshake; newgame=WHAT, when a game starts
//   resign=N    resigns in N positions of 100       score=N  the score that it reports
//   delay=MS    thinks this long                    ranks=1  counts ranks from 1
//   guess=N     names a move to ponder on: in N positions of 100 the one that it would play itself, else another
//   ponder=WHAT what it does when told to ponder: as act, `early` to answer at once, or `chatter`
//   lock=FILE   it and a child of its own hold a shared lock on FILE for as long as either lives
//   echo=TEXT   prints TEXT and its working folder, and exits
#ifndef _WIN32
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>
#endif

#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <map>
#include <thread>
#include <utility>

#include "engine/base/bytes.h"
#include "engine/base/files.h"
#include "engine/base/random.h"
#include "engine/base/text.h"
#include "engine/xiangqi/board/move_text.h"
#include "protocol/games/variant.h"

namespace {

using namespace yueqi;
using Words = std::span<const std::string_view>;

void say(std::string_view line) { std::cout << line << '\n' << std::flush; }

// Long enough for any test, and short enough not to litter a machine if one fails.
[[noreturn]] void hang() {
  std::this_thread::sleep_for(std::chrono::minutes(10));
  std::_Exit(0);
}

[[noreturn]] void repeat(std::ostream& stream, const std::string& text) {
  while (stream << text << std::flush) {
  }
  std::_Exit(0);
}

void misbehave(std::string_view act) {
  if (act == "crash") {
    std::cerr << "out of {cheese}\xff\n";
    std::_Exit(3);
  }
  if (act == "hang") hang();
  if (act == "flood") repeat(std::cout, "info string " + std::string(4000, 'x') + '\n');
  if (act == "flood-errors") repeat(std::cerr, std::string(4000, 'x'));
  if (act == "endless-line") repeat(std::cout, std::string(4000, 'x'));
  if (act == "illegal") say("bestmove a0a0");
  if (act == "garbage") say("bestmove \"}\xff\x1b");
  if (act == "no-move") say("bestmove (none)");
}

void hold_lock([[maybe_unused]] const std::string& file) {
#ifndef _WIN32
  flock(open(file.c_str(), O_RDWR | O_CREAT, 0600), LOCK_SH);
  if (fork() == 0) hang();
#endif
}

class ScriptedEngine {
 public:
  explicit ScriptedEngine(std::map<std::string, std::string> script) : script_(std::move(script)) {}

  void run() {
    if (script_.contains("echo")) return say(script_["echo"] + '\n' + path_text(std::filesystem::current_path()));
    if (script_.contains("lock")) hold_lock(script_["lock"]);
    for (std::string line; std::getline(std::cin, line) && line != "quit";) {
      if (const auto words = split_words(line); !words.empty()) obey(words);
    }
  }

 private:
  std::int64_t number(const std::string& key, int otherwise = 0) {
    return parse_integer(script_[key]).value_or(otherwise);
  }

  void obey(Words words) {
    const std::string_view command = words.front();
    if (command == "uci" || command == "ucci") shake_hands(command);
    if (command == "isready") say("readyok");
    if (command == "ucinewgame") misbehave(script_["newgame"]);
    if (command == "variant") referee_ = make_referee(parse_variant(join(words.subspan(1))));
    if (command == "position") set_position(words);
    if (command == "go") words.size() > 1 && words[1] == "ponder" ? ponder() : go();
    if ((command == "ponderhit" || command == "stop") && std::exchange(pondering_, false)) go();
  }

  void shake_hands(std::string_view protocol) {
    misbehave(script_["start"]);
    say("id name Scripted");
    say(protocol == "uci" ? "option name Move Overhead type spin default 0 min 0 max 9"
                          : "option usemillisec type check default false");
    say(std::string(protocol) + "ok");
  }

  std::string respell(std::string_view move, std::int64_t from, std::int64_t to) {
    const auto parsed = from == to ? std::nullopt : xiangqi::parse_move(move, static_cast<int>(from));
    return parsed ? xiangqi::to_text(*parsed, static_cast<int>(to)) : std::string(move);
  }

  void set_position(Words words) {
    const auto moves = std::find(words.begin(), words.end(), "moves");
    PositionText position{join(Words(words.begin() + 2, moves)), {}};
    for (auto move = moves; move != words.end(); ++move) {
      if (move != moves) position.moves.push_back(respell(*move, number("ranks"), 0));
    }
    referee_->set_position(position);
  }

  void ponder() {
    const std::string act = script_["ponder"];
    if (act == "early") return go();
    for (int line = 0; act == "chatter" && line < 100; ++line) say("info string " + std::string(1000, 'x'));
    misbehave(act);
    pondering_ = true;
  }

  std::string guess_after(const std::string& move) {
    const auto ahead = referee_->clone();
    ahead->play(move);
    const std::vector<std::string> moves = ahead->legal_moves();
    if (!script_.contains("guess") || moves.empty()) return "";
    Random random(checksum(ahead->fen()));
    const std::uint64_t own = random.below(moves.size());
    const bool is_right = static_cast<std::int64_t>(random.below(100)) < number("guess");
    return " ponder " + respell(moves[(own + !is_right) % moves.size()], 0, number("ranks"));
  }

  void go() {
    const std::string act = ++searches_ == number("at", 1) ? script_["act"] : "";
    if (!act.empty() && act != "twice") return misbehave(act);
    std::this_thread::sleep_for(Milliseconds(number("delay")));
    Random random(checksum(referee_->fen()));
    const std::vector<std::string> moves = referee_->legal_moves();
    const std::string& chosen = moves[random.below(moves.size())];
    const std::string move = respell(chosen, 0, number("ranks"));
    const bool resigns = static_cast<std::int64_t>(random.below(100)) < number("resign");
    say(formatted("info depth 7 score cp {0} nodes 42 pv {1}\nbestmove {1}{2}{3}{4}", number("score"), move,
                  guess_after(chosen), resigns ? " resign" : "", act == "twice" ? "\nbestmove a0a0" : ""));
  }

  std::map<std::string, std::string> script_;
  std::unique_ptr<Referee> referee_ = make_referee({});
  std::int64_t searches_ = 0;
  bool pondering_ = false;
};

}  // namespace

int main(int argc, char** argv) try {
  std::map<std::string, std::string> script;
  for (const std::string word : std::span(argv + 1, argc - 1))
    script[word.substr(0, word.find('='))] = word.substr(word.find('=') + 1);
  ScriptedEngine(script).run();
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}

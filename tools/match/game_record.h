#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/base/sentence.h"
#include "tools/match/engines/answers.h"

namespace yueqi::match {

// From `crash` on, an ending is an engine's fault.
enum class Ending : std::uint8_t { rules, adjudication, resignation, crash, hang, flood, time, illegal_move };

constexpr std::array<std::string_view, 8> ending_names{marked("rules"), marked("adjudication"), marked("resignation"),
                                                       marked("crash"), marked("hang"),         marked("flood"),
                                                       marked("time"),  marked("illegal_move")};

constexpr std::string_view name_of(Ending ending) { return ending_names[static_cast<std::size_t>(ending)]; }
constexpr bool is_fault(Ending ending) { return ending >= Ending::crash; }

struct PlayedMove {
  Reply reply;
  int seat = 0;
  bool from_opening = false;
  std::chrono::microseconds time{0};
  std::optional<std::chrono::microseconds> time_left{};  // on its clock afterwards
};

struct GameResult {
  Ending ending = Ending::rules;
  std::optional<int> winner;  // a seat, and of a team its first
  std::optional<int> loser;   // the seat that resigned or was at fault
  Sentence ruling{};
  std::vector<int> places{};  // as in a Verdict, if the rules ended the game
};

struct GameRecord {
  std::string fen;  // empty: the variant's start position
  std::vector<std::string> seat_names;
  std::vector<PlayedMove> moves;
  GameResult result;
  std::vector<int> sides{};  // by seat
  std::string final_fen{};
};

}  // namespace yueqi::match

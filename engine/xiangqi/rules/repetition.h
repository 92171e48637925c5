#pragma once

#include <array>
#include <climits>
#include <cstdint>
#include <optional>

#include "engine/base/repetition_rule.h"
#include "engine/xiangqi/rules/game.h"

namespace yueqi::xiangqi {

using yueqi::RepetitionRule;

// What a move does, from the mildest to the gravest. A joint chase needs a second attacker to take back.
enum class Label : std::uint8_t { idle, joint_chase, chase, mate_threat, check };
constexpr std::uint8_t bit_of(Label label) { return 1 << static_cast<int>(label); }

// How hard to look at a move. A search, deep in its tree, cannot afford what the referee does.
enum class Scrutiny : std::uint8_t { quick, full };

// What a side did on every one of its moves. The last three are mixtures.
enum class Offence : std::uint8_t {
  none,
  chase,  // of one and the same piece
  check,
  check_or_chase,   // SkyRule
  forcing,          // ChineseRule: a check, a mate threat or a chase of any piece
  jointly_forcing,  // the same, where at least one is a joint chase
};

// The ruling on a loop, or on a run of forcing moves.
struct Repetition {
  RepetitionRule rule = RepetitionRule::asian;
  std::array<Offence, 2> offences{};
  std::array<Piece, 2> victims{};        // the piece that each side chases throughout, if there is one
  std::array<std::uint8_t, 2> labels{};  // ChineseRule: a bit for each Label that an offender's moves have
  std::array<std::uint8_t, 2> caps{};    // SkyRule: how many moves in a row the offence may last
  std::optional<Side> loser;
};

// Judges the last `window` plies, which must lead from a position back to itself. SkyRule also counts the moves that
// led up to them, within the last `known_plies`.
Repetition judge_repetition(const Game& game, int window, RepetitionRule rule, Scrutiny scrutiny = Scrutiny::full,
                            int known_plies = INT_MAX);

}  // namespace yueqi::xiangqi

// The list of games, and all that differs between them outside a Player and a Referee.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "protocol/api/engine.h"
#include "vault/book/openings.h"
#include "vault/notation/notation.h"
#include "vault/notation/position_line.h"

namespace yueqi {

// Names with their values, in order.
using NamedValues = std::vector<std::pair<std::string, std::string>>;

enum class BoardShape : std::uint8_t { grid, star };

// What a tool asks in place of which game it holds.
struct GameTraits {
  const char* title;  // for looked_up()
  BoardShape board;
  bool is_standard;     // engines play it without being told, in UCI or UCCI and with ranks from 0 or 1
  bool fen_sets_seats;  // a FEN may seat other players than the variant does
  bool picks_moves;     // a person may pick a man and then its destination, by a key each
  bool has_vault;
  bool gives_chances;  // a search gives each seat's chance to win, which says more than its score
  std::string_view move_help;
  int opening_rounds;      // of a random opening
  bool openings_can_lose;  // a random one needs a search to show that it is balanced

  std::unique_ptr<Referee> (*make_referee)(const Variant&, const RuleSettings&);
  std::unique_ptr<Player> (*make_player)(const Variant&, const Settings&);

  // A legal line from `fen`, given in coordinates, in one of the game's notations.
  std::vector<std::string> (*write_line)(std::string_view fen, std::span<const std::string> moves, vault::Notation);
  // What to give Referee::play_written(), if a typed line has the form of a move.
  std::optional<std::string> (*typed_move)(std::string_view line);

  // Referee::play_written() for a user of this notation, which decides a move that two notations could mean.
  std::string (*play_typed)(Referee&, std::string_view move, vault::Notation);
  // The named opening of a legal line; null if there is none.
  const vault::Opening* (*opening_of)(const PositionText&);
  // The UCI options that select these rules: the unusual ones, and the no-capture limit, on which engines differ.
  NamedValues (*rule_options)(const RuleSettings&);
  // The rules in force, as a match result stores them.
  std::string (*rules_text)(const RuleSettings&);
  // The lines that `eval` prints above its final one.
  std::vector<std::string> (*evaluation_lines)(const Evaluation&);
};

const GameTraits& traits_of(const Variant& variant);

// Whether the rule makes a difference to this game, and so has to be stored or sent with it.
inline bool is_unusual(const Variant& variant, RepetitionRule rule) {
  return traits_of(variant).rule_options({.repetition = rule}) != traits_of(variant).rule_options({});
}

// Both begin at the variant's start position.
std::unique_ptr<Referee> make_referee(const Variant& variant, const RuleSettings& rules = {});
std::unique_ptr<Player> make_player(const Variant& variant, const Settings& settings = {});

constexpr Games all_games{make_referee, make_player};

// Throws Error for a bad position.
std::unique_ptr<Referee> referee_at(const Variant& variant, const PositionText& position,
                                    const RuleSettings& rules = {});

// Puts the referee at the end of a line whose moves are in any notation, and returns the line as the referee spells it,
// with its FEN. Throws Error, with the number of a bad move.
PositionText play_line(Referee& referee, const PositionText& written);

}  // namespace yueqi

#pragma once

#include <any>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/base/game_setup.h"
#include "engine/search/search_control.h"

namespace yueqi {

struct Verdict {
  bool over = false;
  std::optional<int> winner;  // a seat, and of a team its first; none in a draw
  std::string result = "*";   // as `judge` prints it: 1-0, 0-1, an army's digit, a team such as 1+4, 1/2-1/2, or *
  std::any grounds;           // the game's own data, such as xiangqi::Grounds, which ruling_of() puts into words
  // When playing for places, by seat: from 1, or 0 while it is open. Partners and equals share one. Otherwise empty.
  std::vector<int> places{};
};

// One game's rules, spoken in text, for whoever must not know which game it is: the session, matches, the terminal.
// Seats count from 0 in playing order; in xiangqi Red is 0 and Black 1.
class Referee {
 public:
  virtual ~Referee() = default;
  virtual std::unique_ptr<Referee> clone() const = 0;

  // Throws Error for a bad FEN, or for a bad move with its number, and then keeps the old position. Moves may go on
  // past a repetition or a move limit, because GUIs judge those for themselves.
  virtual void set_position(const PositionText& position) = 0;
  // Returns the move as legal_moves() spells it. Throws Error saying why it is unreadable or illegal.
  virtual std::string play(std::string_view move) = 0;
  // The same for a move in any notation that people use.
  virtual std::string play_written(std::string_view move) { return play(move); }

  virtual std::vector<std::string> legal_moves() const = 0;
  // Those that a random opening draws from. Not empty if there is a legal move.
  virtual std::vector<std::string> opening_moves() const { return legal_moves(); }
  virtual Verdict verdict() const = 0;

  virtual int seat_count() const = 0;
  virtual int seat_to_move() const = 0;
  // The first seat of this seat's team, or itself if it plays alone.
  virtual int team_of(int seat) const { return seat; }
  // Whether the seat has finished or resigned in a game that goes on. Its only move is then "pass".
  virtual bool has_retired(int /*seat*/) const { return false; }
  // By the move "resign", which a game of three seats or more has, though legal_moves() leaves it out.
  virtual bool has_resigned(int /*seat*/) const { return false; }
  // Every cell on which a legal move's man stands, in a game of chains of hops. Otherwise empty.
  virtual std::vector<std::string> path_of(std::string_view /*move*/) const { return {}; }
  // Throws Error if the teams name an army that does not play, or leave no rival. The rules overlook both.
  virtual void check_teams() const {}
  // "Red", "Army 4".
  virtual std::string seat_name(int seat) const = 0;

  virtual std::string fen() const = 0;
  // The board in ASCII, each line ending in a newline.
  virtual std::string diagram() const = 0;
  // What else `d` prints after the FEN, likewise.
  virtual std::string details() const { return {}; }
  // The FEN with the board turned over and the sides exchanged. None in a game that has no such thing.
  virtual std::optional<std::string> flipped_fen() const { return std::nullopt; }
  // The number of lines `depth` plies long (1 at depth 0). Gives up, with a partial count, once `control` is stopped.
  virtual std::uint64_t perft(int depth, const SearchControl& control) const = 0;
};

}  // namespace yueqi

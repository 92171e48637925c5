// The whole engine behind one object, which returns data and never prints.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/api/options.h"
#include "protocol/api/player.h"

namespace yueqi {

// The games that an engine can play. `all_games` in protocol/games/variant.h has ours.
struct Games {
  std::unique_ptr<Referee> (*make_referee)(const Variant&, const RuleSettings&);
  std::unique_ptr<Player> (*make_player)(const Variant&, const Settings&);
};

// Holds the options, the current game and its position. It starts no thread but the search's helpers. While run() is
// under way, one other thread may call the const members, change the position, and prepare the next search.
class Engine {
 public:
  explicit Engine(const Games& games, const Options& options = {});

  const Options& options() const { return options_; }
  // These throw Error, and the options then stay as they were.
  void set_options(const Options& options);
  void set_option(const Option& option, std::string_view value);

  const Variant& variant() const { return variant_; }
  // Goes to its start position.
  void set_variant(const Variant& variant);
  // Forgets what earlier searches learned.
  void new_game() { player_->new_game(); }

  // After an Error there is no position, so that no older one is searched by mistake.
  void set_position(PositionText position);
  void clear_position();
  bool has_position() const { return position_.has_value(); }
  // Throws Error if there is none, as do the members below that need it.
  const PositionText& position() const;
  // In the last position that was taken.
  int seat_to_move() const { return seat_to_move_; }
  // Until the next position.
  void ban_moves(std::vector<std::string> moves) { banned_moves_ = std::move(moves); }

  // At the position, for the legal moves, the verdict, the board and perft.
  std::shared_ptr<const Referee> referee() const;
  // One of the caller's own.
  std::unique_ptr<Referee> referee_at(const PositionText& position) const;

  int evaluate() const { return player_->evaluate(*referee()); }
  Evaluation explain() const { return player_->explain(*referee()); }
  std::vector<BookMove> book_moves() const { return player_->book_moves(*referee()); }
  std::optional<HashProbe> probe(const PositionText& position) const { return player_->probe(*referee_at(position)); }
  std::optional<TablebaseStatus> tablebases() const { return player_->tablebases(); }

  // A search that later changes of position do not reach.
  struct Task {
    PositionText position;
    std::shared_ptr<const Referee> referee;
    Limits limits;
  };
  // Adds the banned moves, MultiPV and Move Overhead to the limits. With no clock, a vault move is searched in full.
  Task prepare(Limits limits) const;
  // Searches on the caller's thread, as Player::search() does.
  Report run(const Task& task, SearchControl& control, const Reporter& reporter = {});
  Report search(const Limits& limits, SearchControl& control, const Reporter& reporter = {}) {
    return run(prepare(limits), control, reporter);
  }

 private:
  Games games_;
  Options options_;
  Variant variant_;
  std::unique_ptr<Player> player_;
  std::optional<PositionText> position_ = PositionText{};
  mutable std::shared_ptr<const Referee> referee_;  // at position_; made again when the rules have changed
  int seat_to_move_ = 0;
  std::vector<std::string> banned_moves_;
};

}  // namespace yueqi

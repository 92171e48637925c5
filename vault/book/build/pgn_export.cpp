#include "vault/book/build/pgn_export.h"

#include <algorithm>

#include "engine/base/text.h"
#include "vault/book/build/repertoire.h"
#include "vault/book/choice.h"
#include "vault/records/record_rules.h"
#include "vault/records/write.h"

namespace yueqi::vault {
namespace {

constexpr std::string_view own_tag = "YueqiVault";

// As other programs write it: in pawns or moves to mate, for Red.
std::string eval_command(const Finding& finding, Side mover) {
  if (!finding.has_eval()) return "";
  const int eval = mover == Side::red ? finding.eval : -finding.eval;
  const int plies = Finding::mate - std::abs(eval);
  return plies < 1000 ? formatted("[%eval #{}]", (eval > 0 ? 1 : -1) * ((plies + 1) / 2))
                      : formatted("[%eval {:.2f}]", eval / 100.0);
}

class PgnExport {
 public:
  PgnExport(const Contents& contents, Notation notation)
      : contents_(contents), notation_(notation), is_written_(contents.entries.size()) {}

  void write(Marks sides) {
    sides_ = sides;
    visited_.assign(contents_.entries.size(), 0);
    for (roots_ = first_positions(); !roots_.empty();) {
      const Position root = roots_.back();
      roots_.pop_back();
      write_game(root);
    }
  }

  std::string& text() { return text_; }
  std::int64_t moves_left_out() const { return std::count(is_written_.begin(), is_written_.end(), false); }

 private:
  // Of the position's first entry; nothing if it has none.
  std::optional<std::size_t> place_of(const Position& position) const {
    const auto entries = contents_.entries_of(Orientation(position).key());
    return entries.empty() ? std::nullopt : std::optional(entries.data() - contents_.entries.data());
  }

  // Enough to reach every position, the first to be written last.
  std::vector<Position> first_positions() const {
    const std::vector<Entry>& entries = contents_.entries;
    std::vector<std::optional<std::size_t>> children;
    std::vector<bool> has_parent(entries.size());
    for (const Entry& entry : entries) {
      auto [position, move] = as_played(entry);
      position.make(move);
      if (const auto child = children.emplace_back(place_of(position))) has_parent[*child] = true;
    }
    std::vector<Position> roots;
    std::vector<bool> is_reached(entries.size());
    const auto add_root = [&](std::size_t first, const Position& position) {
      roots.push_back(position);
      for (std::vector<std::size_t> waiting{first}; !waiting.empty();) {
        const std::size_t place = waiting.back();
        waiting.pop_back();
        for (std::size_t at = place; at < entries.size() && entries[at].key == entries[place].key && !is_reached[at];
             ++at) {
          is_reached[at] = true;
          if (children[at]) waiting.push_back(*children[at]);
        }
      }
    };
    if (const auto start = place_of(standard_start().position)) add_root(*start, standard_start().position);
    for (const bool is_in_cycle : {false, true}) {
      for (std::size_t at = 0; at < entries.size(); ++at) {
        const bool is_first = at == 0 || entries[at].key != entries[at - 1].key;
        if (is_first && !is_reached[at] && has_parent[at] == is_in_cycle) add_root(at, as_played(entries[at]).first);
      }
    }
    std::ranges::reverse(roots);
    return roots;
  }

  // A side with a repertoire keeps to it, and beyond it to its best move.
  std::vector<VaultMove> moves_to_write(const Position& position) const {
    std::vector<VaultMove> moves = known_moves(contents_, position);
    std::erase_if(moves, [](const VaultMove& known) { return known.is_twin; });
    if (!sides_.has_any(Marks::of(position.side_to_move()))) return moves;
    if (std::ranges::any_of(moves, &VaultMove::is_repertoire)) {
      std::erase_if(moves, [](const VaultMove& known) { return !known.is_repertoire; });
      return moves;
    }
    moves = playable_moves(moves);
    return moves.empty() ? moves : std::vector{*std::ranges::max_element(moves, {}, worth)};
  }

  void write_game(const Position& root) {
    Record record(xiangqi::Fen{root});
    record.set_tag(own_tag, "1");
    record.set_tag(repertoire_tag, sides_text(sides_));
    for (std::vector<std::pair<Record::NodeId, Position>> waiting{{Record::root, root}}; !waiting.empty();) {
      const auto [parent, position] = waiting.back();
      waiting.pop_back();
      const auto place = place_of(position);
      if (!place || (visited_[*place] & Marks::of(position.side_to_move())) != 0) continue;
      if (record.size() > Record::max_nodes / 2 || record.node(parent).nesting + 1 >= Record::max_nesting ||
          record.node(parent).ply + 1 >= Record::max_plies) {
        roots_.push_back(position);
        continue;
      }
      visited_[*place] |= Marks::of(position.side_to_move());
      const auto older = std::ssize(waiting);
      for (const VaultMove& known : moves_to_write(position)) {
        waiting.emplace_back(add_move(record, parent, position, known), position).second.make(known.move);
      }
      std::reverse(waiting.begin() + older, waiting.end());
    }
    if (record.size() > 1) text_ += (text_.empty() ? "" : "\n") + write_pgn(record, notation_);
  }

  Record::NodeId add_move(Record& record, Record::NodeId parent, const Position& position, const VaultMove& known) {
    const Entry stored = make_entry(position, known.move);
    is_written_[std::ranges::lower_bound(contents_.entries, stored, comes_before) - contents_.entries.begin()] = true;
    const Record::NodeId id = record.add(parent, known.move);
    record.notes(id).comment = trim(known.note + ' ' + eval_command(known.finding, position.side_to_move()));
    if (known.marks.has_any(Marks::barred)) record.notes(id).nags = {2};
    return id;
  }

  const Contents& contents_;
  Notation notation_;
  Marks sides_;
  std::vector<Position> roots_;
  std::vector<std::uint8_t> visited_;  // at the first entry of each position, by side
  std::vector<bool> is_written_;
  std::string text_;
};

}  // namespace

Exported write_vault_pgn(const Contents& contents, Notation notation) {
  PgnExport pgn(contents, notation);
  const auto count = [&](const auto& test) { return std::ranges::count_if(contents.entries, test); };
  // Two repertoires in one vault are two games, and one for both sides expects no replies.
  if (sides_text(contents.repertoire) == "both" &&
      count([](const Entry& entry) { return entry.marks.has_any(Marks::reply); }) > 0) {
    for (const Side side : xiangqi::both_sides) pgn.write({Marks::of(side)});
  } else {
    pgn.write(contents.repertoire);
  }
  Exported exported{std::move(pgn.text())};
  if (const auto moves = pgn.moves_left_out(); moves > 0) {
    exported.losses.push_back(
        plural(moves, "{} move outside the repertoire is left out", "{} moves outside the repertoire are left out"));
  }
  if (const auto moves = count([](const Entry& entry) { return entry.counts.frequency() > 0; }); moves > 0) {
    exported.losses.push_back(plural(moves, "the games, results and weight of {} move are left out",
                                     "the games, results and weights of {} moves are left out"));
  }
  return exported;
}

bool is_vault_pgn(std::string_view head) { return head.find(tag_line(own_tag, "1")) < head.find("\n\n"); }

}  // namespace yueqi::vault

// The few suspects as a graph, with each move judged by the engine's own rules. A node is a position and the point of
// the victim, since a chase must keep to one piece.
#include <algorithm>
#include <deque>
#include <utility>

#include "engine/xiangqi/board/move_generation.h"
#include "engine/xiangqi/tablebase/offences.h"
#include "tools/tablebase/perpetual.h"

namespace yueqi::xiangqi::tablebase {
namespace {

class PerpetualGraph {
 public:
  PerpetualGraph(const Retrograde& known, Offence offence, Side offender)
      : known_(known), layout_(known.rows().layout()), offence_(offence), offender_(offender) {}

  // Keeps the position, once for each possible victim, if all its moves that do not lose offend. Entries must come
  // in ascending order.
  void add_suspect(Entry entry) {
    const Position position = position_of(entry, offender_);
    for (PieceSet victims = position.pieces(~offender_, offence_.victim); victims != 0;) {
      const Piece victim = pop_piece(victims);
      std::vector<Key> replies;
      const bool always = all_quiet_moves(position, victim, [&](Move move, Key after) {
        if (has(known_.won(~offender_, entry_of(after).row), entry_of(after).point)) return true;
        replies.push_back(after);
        return offends(position, move, victim);
      });
      if (!always) continue;
      offences_.insert(offences_.end(), replies.begin(), replies.end());
      suspects_.push_back(
          {key_of(entry, point_of(position.square_of(victim))), static_cast<std::uint8_t>(replies.size())});
    }
  }

  std::deque<Entry> solve() {
    link();
    // An equal or worse offence by the other side would save the offender, so it must keep interrupting each one.
    std::vector<Kind> excuses{Kind::king};
    for (const Kind kind : capturable_kinds) {
      const bool equal = offence_.victim != Kind::king && (!offence_.pinned || kind == Kind::rook);
      if (equal && layout_.material().count(offender_, kind) > 0) excuses.push_back(kind);
    }
    for (bool changed = true; changed;) {
      changed = false;
      for (const Kind excuse : excuses) changed |= keep_where_interrupted(excuse);
    }

    std::deque<Entry> losses;
    Key last = ~Key{0};
    for (const Suspect& suspect : suspects_) {
      if (suspect.kept && std::exchange(last, suspect.key >> 7) != suspect.key >> 7)
        losses.push_back(entry_of(suspect.key));
    }
    return losses;
  }

 private:
  using Key = std::uint64_t;

  // Each node's edges follow those of the node before it.
  struct Suspect {
    Key key;
    std::uint8_t edges;
    bool kept = true;
  };

  struct Answer {
    std::uint64_t suspect : 56;
    std::uint64_t offended : 8;  // a bit for each kind that the move checks or chases
  };

  static Key key_of(Entry entry, int victim) { return entry.row << 14 | entry.point << 7 | victim; }
  static Entry entry_of(Key key) { return {key >> 14, static_cast<int>(key >> 7 & 127)}; }

  Position position_of(Entry entry, Side to_move) const {
    Men men = layout_.men_in(entry.row);
    men.add(Side::red, layout_.runner(), entry.point);
    return men.position(to_move);
  }

  // Whether test(move, the node after it) holds for each legal quiet move.
  template <typename Test>
  bool all_quiet_moves(const Position& position, Piece victim, const Test& test) const {
    Position after = position;
    return std::ranges::all_of(legal_moves(position), [&](Move move) {
      if (!position.is_empty(move.to())) return true;
      after.make(move);
      const Spot spot = layout_.locate(Men(after), false);
      const int point = point_of(after.square_of(victim));
      after.unmake(move, Piece::none);
      const Entry entry{spot.row, point_in_slot(layout_.runner(), spot.slot)};
      return test(move, key_of(entry, spot.mirrored ? mirrored_point(point) : point));
    });
  }

  bool offends(const Position& position, Move move, Piece victim) const {
    if (offence_.victim == Kind::king) return gives_check(position, move);
    if (chased_by(position, move, set_of(victim)) == 0) return false;
    if (!offence_.pinned) return true;
    Position after = position;
    after.make(move);
    for (PieceSet knights = after.pieces(offender_, Kind::knight); knights != 0;) {
      const Square knight = after.square_of(pop_piece(knights));
      if (after.at(knight + knight_leg(knight, after.king(~offender_))) == victim) return true;
    }
    return false;
  }

  // Numbers the positions after the offences, and finds the moves from them back to a suspect.
  void link() {
    std::deque<Key> replies = offences_;
    std::ranges::sort(replies);
    replies.erase(std::unique(replies.begin(), replies.end()), replies.end());
    for (Key& after : offences_) after = std::ranges::lower_bound(replies, after) - replies.begin();
    for (const Key key : replies) {
      const Position position = position_of(entry_of(key), ~offender_);
      std::uint8_t& count = answer_counts_.emplace_back();
      all_quiet_moves(position, position.at(square_at(static_cast<int>(key & 127))), [&](Move move, Key after) {
        auto found = std::ranges::lower_bound(suspects_, after >> 7, {},
                                              [](const Suspect& suspect) { return suspect.key >> 7; });
        while (found != suspects_.end() && found->key >> 7 == after >> 7 && found->key != after) ++found;
        if (found == suspects_.end() || found->key != after) return true;
        std::uint8_t offended = gives_check(position, move) ? 1 << index(Kind::king) : 0;
        for (PieceSet chased = chased_by(position, move); chased != 0;)
          offended |= 1 << index(kind_of(pop_piece(chased)));
        answers_.push_back({static_cast<std::uint64_t>(found - suspects_.begin()), offended});
        ++count;
        return true;
      });
    }
  }

  // Keeps the suspects from which the other side can force a move that does not offend this kind, and that leads to a
  // suspect again. Returns whether any were dropped.
  bool keep_where_interrupted(Kind excuse) {
    std::vector<bool> forced(suspects_.size());
    std::vector<bool> answered(answer_counts_.size());
    for (bool grown = true; grown;) {
      grown = false;
      auto answer = answers_.begin();
      for (std::size_t at = 0; at < answered.size(); answer += answer_counts_[at++]) {
        answered[at] = answered[at] || std::any_of(answer, answer + answer_counts_[at], [&](Answer edge) {
                         return forced[edge.suspect] ||
                                (suspects_[edge.suspect].kept && (edge.offended >> index(excuse) & 1) == 0);
                       });
      }
      auto offence = offences_.begin();
      for (std::size_t at = 0; at < suspects_.size(); offence += suspects_[at++].edges) {
        if (forced[at] || !suspects_[at].kept) continue;
        forced[at] = std::all_of(offence, offence + suspects_[at].edges, [&](Key reply) { return answered[reply]; });
        grown |= forced[at];
      }
    }
    bool dropped = false;
    for (std::size_t at = 0; at < suspects_.size(); ++at) {
      dropped |= suspects_[at].kept && !forced[at];
      suspects_[at].kept = forced[at];
    }
    return dropped;
  }

  const Retrograde& known_;
  const Layout& layout_;
  Offence offence_;
  Side offender_;
  // Deques, because a vector that grows needs three times its size.
  std::deque<Suspect> suspects_;
  std::deque<Key> offences_;  // where the suspects' moves lead: first as keys, and once linked as numbers
  std::deque<std::uint8_t> answer_counts_;
  std::deque<Answer> answers_;
};

}  // namespace

std::deque<Entry> confirm_suspects(const Retrograde& known, Offence offence, Side offender, RowSets suspects) {
  PerpetualGraph graph(known, offence, offender);
  for (std::uint64_t row = 0; row < known.rows().layout().rows(); ++row) {
    for_each_point(suspects[row], [&](int point) { graph.add_suspect({row, point}); });
  }
  suspects = RowSets();
  return graph.solve();
}

}  // namespace yueqi::xiangqi::tablebase

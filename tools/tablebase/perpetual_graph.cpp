// The few suspects as a graph, with each move judged by the engine's own rules. A node is a position and the point of
// the victim, since a chase must keep to one piece.
#include <algorithm>
#include <unordered_map>

#include "engine/xiangqi/board/move_generation.h"
#include "engine/xiangqi/tablebase/offences.h"
#include "tools/tablebase/perpetual.h"

namespace yueqi::xiangqi::tablebase {
namespace {

class PerpetualGraph {
 public:
  PerpetualGraph(const Retrograde& known, Offence offence, Side offender)
      : known_(known), layout_(known.rows().layout()), offence_(offence), offender_(offender) {}

  // Keeps the position, once for each possible victim, if all its moves that do not lose offend.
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
      const Key key = key_of(entry, point_of(position.square_of(victim)));
      suspect_numbers_[key] = suspects_.size();
      Suspect& suspect = suspects_.emplace_back(Suspect{key});
      for (const Key reply : replies) {
        const auto [found, is_new] = reply_numbers_.try_emplace(reply, replies_.size());
        if (is_new) replies_.push_back({reply});
        suspect.replies.push_back(found->second);
      }
    }
  }

  std::vector<ForbiddenLoss> solve() {
    for (Reply& reply : replies_) link(reply);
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

    std::vector<ForbiddenLoss> losses;
    for (const Suspect& suspect : suspects_) {
      const Entry entry = entry_of(suspect.key);
      const bool listed =
          !losses.empty() && losses.back().entry.row == entry.row && losses.back().entry.point == entry.point;
      if (suspect.kept && !listed) losses.push_back({offender_, entry, exits_of(entry)});
    }
    return losses;
  }

 private:
  using Key = std::uint64_t;

  struct Suspect {
    Key key;
    std::vector<std::size_t> replies;
    bool kept = true;
  };

  struct Reply {
    struct Edge {
      std::size_t suspect;
      unsigned offended;  // a bit for each kind that the move checks or chases
    };
    Key key;
    std::vector<Edge> edges;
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

  void link(Reply& reply) const {
    const Position position = position_of(entry_of(reply.key), ~offender_);
    all_quiet_moves(position, position.at(square_at(static_cast<int>(reply.key & 127))), [&](Move move, Key after) {
      const auto found = suspect_numbers_.find(after);
      if (found == suspect_numbers_.end()) return true;
      unsigned offended = gives_check(position, move) ? 1U << index(Kind::king) : 0;
      for (PieceSet chased = chased_by(position, move); chased != 0;)
        offended |= 1U << index(kind_of(pop_piece(chased)));
      reply.edges.push_back({found->second, offended});
      return true;
    });
  }

  // Keeps the suspects from which the other side can force a move that does not offend this kind, and that leads to a
  // suspect again. Returns whether any were dropped.
  bool keep_where_interrupted(Kind excuse) {
    std::vector<bool> forced(suspects_.size());
    std::vector<bool> answered(replies_.size());
    for (bool grown = true; grown;) {
      grown = false;
      for (std::size_t at = 0; at < replies_.size(); ++at) {
        answered[at] = answered[at] || std::ranges::any_of(replies_[at].edges, [&](const Reply::Edge& edge) {
                         return forced[edge.suspect] ||
                                (suspects_[edge.suspect].kept && (edge.offended >> index(excuse) & 1) == 0);
                       });
      }
      for (std::size_t at = 0; at < suspects_.size(); ++at) {
        if (forced[at] || !suspects_[at].kept) continue;
        forced[at] = std::ranges::all_of(suspects_[at].replies, [&](std::size_t reply) { return answered[reply]; });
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

  std::vector<Entry> exits_of(Entry entry) const {
    std::vector<Entry> exits;
    all_quiet_moves(position_of(entry, offender_), make_piece(offender_, Kind::king), [&](Move /*move*/, Key key) {
      const Entry after = entry_of(key);
      if (has(known_.won(~offender_, after.row), after.point)) exits.push_back(after);
      return true;
    });
    exits.shrink_to_fit();
    return exits;
  }

  const Retrograde& known_;
  const Layout& layout_;
  Offence offence_;
  Side offender_;
  std::vector<Suspect> suspects_;
  std::vector<Reply> replies_;
  std::unordered_map<Key, std::size_t> suspect_numbers_;
  std::unordered_map<Key, std::size_t> reply_numbers_;
};

}  // namespace

std::vector<ForbiddenLoss> confirm_forbidden_losses(const Retrograde& known, Offence offence, Side offender,
                                                    const RowSets& suspects) {
  PerpetualGraph graph(known, offence, offender);
  for (std::uint64_t row = 0; row < known.rows().layout().rows(); ++row) {
    for_each_point(suspects[row], [&](int point) { graph.add_suspect({row, point}); });
  }
  return graph.solve();
}

}  // namespace yueqi::xiangqi::tablebase

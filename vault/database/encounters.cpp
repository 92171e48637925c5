#include "vault/database/encounters.h"

#include <algorithm>
#include <map>
#include <unordered_map>
#include <unordered_set>

#include "vault/book/choice.h"
#include "vault/database/habits.h"
#include "vault/database/position_index.h"

namespace yueqi::vault {
namespace {

// The player's moves in each position where the player was to move. A position and its mirror image are one.
class Choices {
 public:
  explicit Choices(const OpeningTree& tree) {
    for (const PlayedGame& game : tree.games) {
      Position position = standard_start().position;
      PositionHash hash(position);
      std::unordered_set<std::uint64_t> met;
      for (const Move move : game.moves) {
        if (position.side_to_move() == tree.side && met.insert(hash.either()).second) {
          tallies_[hash.either()][oriented(move, hash).code()].add(game);
        }
        hash.update(position, move);
        position.make(move);
      }
    }
  }

  std::vector<std::pair<Move, Tally>> in(const Position& position) const {
    const PositionHash hash(position);
    std::vector<std::pair<Move, Tally>> moves;
    const auto found = tallies_.find(hash.either());
    if (found == tallies_.end()) return moves;
    for (const auto& [code, tally] : found->second) moves.emplace_back(oriented(Move::from_code(code), hash), tally);
    std::ranges::stable_sort(moves, std::greater(), [](const auto& move) { return move.second.games; });
    return moves;
  }

 private:
  // To the form in which it is kept, and back.
  static Move oriented(Move move, const PositionHash& hash) {
    if (hash.plain() == hash.in_mirror()) return move.code() > mirrored(move).code() ? move : mirrored(move);
    return hash.plain() < hash.in_mirror() ? move : mirrored(move);
  }

  std::unordered_map<std::uint64_t, std::map<std::uint16_t, Tally>> tallies_;
};

Position after(Position position, Move move) {
  position.make(move);
  return position;
}

class Comparison {
 public:
  Comparison(const OpeningTree& tree, const Vault& vault) : vault_(vault), choices_(tree) {
    const Position start = standard_start().position;
    if (tree.side == Side::red) {
      follow_player(start);
      find_refuted(start);
    } else {
      follow_user(start, answers_in(start));
    }
    visit_lines(tree, [&](std::span<const Move> line, const OpeningNode&, const OpeningNode&) {
      if (last_mover(line) == tree.side) return;
      line_.assign(line.begin(), line.end());
      Position position = start;
      for (const Move move : line) position.make(move);
      find_refuted(position);
    });
  }

  Encounters found;

 private:
  // The best first.
  std::vector<VaultMove> answers_in(const Position& position) const {
    std::vector<VaultMove> moves = playable_moves(vault_.probe(position));
    std::erase_if(moves, [](const VaultMove& known) { return known.is_twin; });
    std::ranges::stable_sort(moves, std::greater(), worth);
    return moves;
  }

  Encounter encounter(Move move, const Tally& tally, const VaultMove* answer) const {
    Encounter met{line_, tally};
    met.line.push_back(move);
    if (answer == nullptr) return met;
    met.answer = answer->move;
    met.note = answer->note;
    if (answer->finding.has_eval()) met.eval = -answer->finding.eval;
    return met;
  }

  // Both return whether the vault answers a later move of the player's.
  bool follow_user(const Position& position, std::span<const VaultMove> answers) {
    bool goes_on = false;
    for (const VaultMove& answer : answers) {
      line_.push_back(answer.move);
      goes_on |= follow_player(after(position, answer.move));
      line_.pop_back();
    }
    return goes_on;
  }

  bool follow_player(const Position& position) {
    const std::uint64_t key = PositionHash(position).either();
    if (const auto [known, is_new] = followed_.try_emplace(key, false); !is_new) return known->second;
    find_refuted(position);
    for (const auto& [move, tally] : choices_.in(position)) {
      const std::vector<VaultMove> answers = answers_in(after(position, move));
      if (answers.empty()) {
        found.leaves.push_back(encounter(move, tally, nullptr));
        continue;
      }
      followed_[key] = true;
      line_.push_back(move);
      const bool goes_on = line_.size() < PlayedGame::most_plies && follow_user(after(position, move), answers);
      line_.pop_back();
      if (!goes_on) found.meets.push_back(encounter(move, tally, answers.data()));
    }
    return followed_[key];
  }

  void find_refuted(const Position& position) {
    if (!judged_.insert(PositionHash(position).either()).second) return;
    const std::vector<VaultMove> known = vault_.probe(position);
    for (const auto& [move, tally] : choices_.in(position)) {
      const std::vector<VaultMove> replies = vault_.probe(after(position, move));
      const auto best =
          std::ranges::max_element(replies, {}, [](const VaultMove& reply) { return reply.finding.eval; });
      Encounter met = encounter(move, tally, best != replies.end() && best->finding.has_eval() ? &*best : nullptr);
      const auto own = std::ranges::find(known, move, &VaultMove::move);
      if (own != known.end() && own->finding.has_eval()) met.eval = own->finding.eval;
      if (met.eval && is_refuted(*met.eval, known)) found.refuted.push_back(std::move(met));
    }
  }

  const Vault& vault_;
  Choices choices_;
  std::vector<Move> line_;
  std::unordered_map<std::uint64_t, bool> followed_;
  std::unordered_set<std::uint64_t> judged_;
};

}  // namespace

Encounters encounters_of(const OpeningTree& tree, const Vault& vault) {
  Encounters found = Comparison(tree, vault).found;
  for (std::vector<Encounter>* list : {&found.meets, &found.leaves, &found.refuted}) {
    std::ranges::stable_sort(*list, std::greater(), [](const Encounter& met) { return met.tally.games; });
  }
  return found;
}

}  // namespace yueqi::vault

#include "engine/xiangqi/mate/mate_search.h"

#include <algorithm>

namespace yueqi::xiangqi {
namespace {

// The proof and disproof numbers of a state not yet searched, and the proof number after a move that does not check.
constexpr std::uint32_t fresh_number = 2;
constexpr std::uint32_t quiet_attack_proof = 32;

// The value of a state that its children have settled.
MateValue conclusion(std::span<const MateChild> children, bool attacking, bool proven) {
  int plies = attacking ? any_plies : -1;
  bool assumed = !attacking;
  for (const auto& [move, value] : children) {
    if (proven ? !value.proven() : !value.refuted()) continue;
    assumed = attacking ? assumed || value.assumed : assumed && value.assumed;
    plies = attacking ? std::min<int>(plies, value.plies) : std::max<int>(plies, value.plies);
  }
  if (proven) return plies + 1 < MateSearch::max_ply ? MateValue::mate_in(plies + 1) : MateValue::assumed_safe();
  return assumed ? MateValue::assumed_safe() : MateValue::safe_for(std::min(plies + 1, any_plies));
}

bool king_can_step(const Position& position) {
  const Side us = position.side_to_move();
  bool found = false;
  visit_moves<Moves::all>(position, set_of(Kind::king), [&](Move move, bool possible) {
    found = found || (possible && !in_check_after(position, us, move));
  });
  return found;
}

}  // namespace

MateSearch::MateSearch(const Game& root, const MateProblem& problem, const SearchControl& control,
                       std::size_t table_bytes)
    : problem_(problem), control_(control), path_(root, problem), table_(table_bytes), children_(max_ply + 2) {}

bool MateSearch::spend_node() {
  if (exhausted_ || nodes_ >= pause_at_) return true;
  exhausted_ = (problem_.max_nodes && nodes_ >= *problem_.max_nodes) || control_.stopped() ||
               (nodes_ % 128 == 0 && problem_.max_time && control_.time_spent() >= *problem_.max_time);
  nodes_ += !exhausted_;
  return exhausted_;
}

std::optional<MateValue> MateSearch::recall(int plies) const {
  const MateEntry* entry = table_.find(path_.key());
  if (entry == nullptr) return std::nullopt;
  if (entry->mate_plies != any_plies && entry->mate_plies <= plies) return MateValue::mate_in(entry->mate_plies);
  if (entry->safe_plies >= plies && plies > 0) return MateValue::safe_for(entry->safe_plies);
  if (plies == any_plies && entry->assumed == round_) return MateValue::assumed_safe();
  if (entry->proof == 0) return std::nullopt;
  return MateValue{entry->proof, entry->disproof};
}

void MateSearch::remember(const MateValue& value, std::uint64_t work) {
  MateEntry& entry = table_.claim(path_.key());
  entry.work = static_cast<std::uint16_t>(std::min<std::uint64_t>(entry.work + work, UINT16_MAX));
  entry.proof = value.settled() ? 0 : value.proof;
  entry.disproof = value.disproof;
  if (value.proven()) {
    entry.mate_plies = std::min(entry.mate_plies, value.plies);
  } else if (value.assumed) {
    entry.assumed = round_;
  } else if (value.refuted()) {
    entry.safe_plies = std::max(entry.safe_plies, value.plies);
  }
}

// The first look at a move of the attacker, which has been made. The fewer replies, the more promising it is.
MateValue MateSearch::judge_attack(int plies) const {
  const Position& position = path_.game().position();
  if (plies < 2) {
    return king_can_step(position) || has_legal_move(position) ? MateValue::safe_for(1) : MateValue::mate_in(0);
  }
  if (path_.arrival() == MatePath::Arrival::drawn) {
    return has_legal_move(position) ? MateValue::safe_for(any_plies) : MateValue::mate_in(0);
  }
  const std::optional<MateValue> known = recall(plies);
  if (known && known->settled()) return *known;
  if (plies == any_plies && path_.repeats()) return MateValue::assumed_safe();
  if (known) return *known;
  if (!path_.game().in_check() && king_can_step(position)) return {quiet_attack_proof, fresh_number};
  const std::uint32_t replies = legal_moves(position).size();
  return replies == 0 ? MateValue::mate_in(0) : MateValue{replies * fresh_number, fresh_number};
}

// The same for a move of the defender, whose checks and captures are the likeliest refutations.
MateValue MateSearch::judge_defence(int plies) const {
  const std::optional<MateValue> known = recall(plies);
  if (known && known->settled()) return *known;
  if (plies == any_plies && path_.repeats()) return MateValue::assumed_safe();
  if (known) return *known;
  const Game::Ply& last = path_.game().ply();
  const bool strong = last.in_check || is_in(last.captured, attacking_pieces);
  return strong ? MateValue{4 * fresh_number, fresh_number / 2} : MateValue{fresh_number, fresh_number};
}

std::span<MateChild> MateSearch::expand(int plies) {
  const bool attacking = path_.attacker_to_move();
  auto& children = children_[path_.ply()];
  std::size_t count = 0;
  const MoveList moves = path_.moves();
  for (const Move move : moves) table_.prefetch(path_.likely_key_after(move));
  for (const Move move : moves) {
    path_.make(move);
    const MatePath::Arrival arrival = attacking && !path_.caps_checks() ? MatePath::Arrival::open : path_.arrival();
    const bool barred = arrival == MatePath::Arrival::barred;
    if (!barred) {
      children[count++] = {move, attacking                             ? judge_attack(after(plies))
                                 : arrival == MatePath::Arrival::drawn ? MateValue::safe_for(any_plies)
                                                                       : judge_defence(after(plies))};
    }
    path_.unmake();
    if (attacking && !barred && children[count - 1].value.proven() && children[count - 1].value.plies == 0) break;
  }
  // A side with nothing but barred checks loses by rule, which is no mate.
  if (count == 0 && !moves.empty()) children[count++] = {moves[0], MateValue::safe_for(any_plies)};
  return {children.data(), count};
}

MateValue MateSearch::combine(std::span<const MateChild> children) const {
  const bool attacking = path_.attacker_to_move();
  std::uint32_t easiest = MateValue::infinite;
  std::uint32_t hardest = 0;
  std::uint64_t total = 0;
  std::uint32_t open = 0;
  for (const auto& [move, value] : children) {
    const std::uint32_t theirs = attacking ? value.disproof : value.proof;
    easiest = std::min(easiest, attacking ? value.proof : value.disproof);
    hardest = std::max(hardest, theirs);
    total += theirs;
    open += theirs != 0;
  }
  if (easiest == 0 || open == 0) return conclusion(children, attacking, attacking == (easiest == 0));
  // Attacks transpose into each other so often that their sum would count the same work many times over.
  if (attacking) total = hardest + (open - 1) * fresh_number;
  const auto all = static_cast<std::uint32_t>(std::min<std::uint64_t>(total, MateValue::infinite - 1));
  return attacking ? MateValue{easiest, all} : MateValue{all, easiest};
}

MateValue MateSearch::search(int plies, std::uint32_t proof_limit, std::uint32_t disproof_limit) {
  if (path_.ply() >= max_ply) return MateValue::assumed_safe();
  const std::uint64_t nodes_before = nodes_;
  if (spend_node()) return {};
  const bool attacking = path_.attacker_to_move();
  const auto ours = attacking ? &MateValue::proof : &MateValue::disproof;
  const auto theirs = attacking ? &MateValue::disproof : &MateValue::proof;
  const std::uint32_t our_limit = attacking ? proof_limit : disproof_limit;
  const std::uint32_t their_limit = attacking ? disproof_limit : proof_limit;

  const std::span<MateChild> children = expand(plies);
  MateValue value = combine(children);
  while (!value.settled() && value.*ours < our_limit && value.*theirs < their_limit) {
    MateChild* best = nullptr;
    std::uint32_t second = MateValue::infinite;
    for (MateChild& child : children) {
      if (best == nullptr && child.value.*ours == value.*ours) {
        best = &child;
      } else {
        second = std::min(second, child.value.*ours);
      }
    }
    // Going well past the runner-up saves switching back and forth between the two.
    const std::uint32_t ours_below = std::min(our_limit, second + second / 8 * 3 + 1);
    const std::uint32_t theirs_below = their_limit - value.*theirs + best->value.*theirs;
    path_.make(best->move);
    const MateValue found =
        attacking ? search(after(plies), ours_below, theirs_below) : search(after(plies), theirs_below, ours_below);
    path_.unmake();
    const bool gave_up = exhausted_ || nodes_ >= pause_at_;
    if (found.settled() || !gave_up) best->value = found;
    value = combine(children);
    if (gave_up) break;
  }
  remember(value, nodes_ - nodes_before);
  return value;
}

MateValue MateSearch::solve(int plies) {
  if (!path_.attacker_to_move() && plies < 2) return judge_attack(plies);
  if (plies < 1) return MateValue::safe_for(0);
  if (const auto known = recall(plies); known && known->settled()) return *known;
  return search(plies, MateValue::infinite, MateValue::infinite);
}

}  // namespace yueqi::xiangqi

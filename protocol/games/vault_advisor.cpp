#include "protocol/games/vault_advisor.h"

#include <algorithm>

#include "engine/base/error.h"
#include "engine/xiangqi/board/move_text.h"
#include "engine/xiangqi/search/score.h"
#include "vault/book/choice.h"

namespace yueqi {

void VaultAdvisor::configure(const Settings& settings) {
  try {
    vault_ = vault::Vault::open(settings.vault_file);
  } catch (const Error&) {
    // Opening the same file again picks up a rebuilt one, but its loss must not make other settings fail.
    if (settings.vault_file != file_) throw;
  }
  file_ = settings.vault_file;
  variety_ = settings.vault_variety;
  random_ = Random(settings.seed_in_use());
}

std::optional<xiangqi::Move> VaultAdvisor::choose(const xiangqi::Game& game, const xiangqi::Rules& rules,
                                                  std::span<const xiangqi::Move> allowed) {
  std::vector<vault::VaultMove> moves;
  try {
    moves = playable_moves(vault_.probe(game.position()));
  } catch (const Error&) {
    return std::nullopt;
  }
  std::erase_if(moves, [&](const vault::VaultMove& known) {
    return std::ranges::find(allowed, known.move) == allowed.end() || vault::risks_repetition(game, known.move, rules);
  });
  return choose_move(moves, variety_, random_);
}

std::vector<BookMove> VaultAdvisor::known_moves(const xiangqi::Game& game) const {
  return book_moves_in(vault_, game.position());
}

std::vector<BookMove> book_moves_in(const vault::Vault& vault, const xiangqi::Position& position) {
  std::vector<BookMove> moves;
  for (const vault::VaultMove& known : vault.probe(position)) {
    const vault::Counts& counts = known.counts;
    moves.push_back({to_text(known.move), counts.games, counts.wins, counts.draws, counts.losses, counts.weight,
                     score_of(known.finding), known.finding.total, known.note});
  }
  return moves;
}

std::optional<Score> score_of(const vault::Finding& finding) {
  static_assert(vault::Finding::mate == xiangqi::mate_score && vault::Finding::rule_win == xiangqi::rule_win_score);
  return finding.has_eval() ? std::optional(xiangqi::public_score(finding.eval)) : std::nullopt;
}

}  // namespace yueqi

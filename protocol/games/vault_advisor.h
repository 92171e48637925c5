// The xiangqi player's way to the opening vault.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/base/random.h"
#include "engine/xiangqi/rules/outcome.h"
#include "protocol/api/player.h"
#include "vault/book/vault.h"

namespace yueqi {

// Begins with the embedded vault. Whether to ask it (Settings::use_vault, the kind of search) is the caller's choice.
class VaultAdvisor {
 public:
  // Throws Error for a missing, damaged or newer file, and then keeps the vault and settings it had.
  void configure(const Settings& settings);

  // One of `allowed`, which are the legal moves that are not banned; nothing on a miss. Never throws for damage.
  std::optional<xiangqi::Move> choose(const xiangqi::Game& game, const xiangqi::Rules& rules,
                                      std::span<const xiangqi::Move> allowed);

  // May be called while choose() runs. Throws Error if it meets damage.
  std::vector<BookMove> known_moves(const xiangqi::Game& game) const;

 private:
  vault::Vault vault_ = vault::Vault::embedded();
  std::string file_;
  int variety_ = Settings{}.vault_variety;
  Random random_{1};
};

// Throws Error if it meets damage.
std::vector<BookMove> book_moves_in(const vault::Vault& vault, const xiangqi::Position& position);
// The finding's eval, as a search would report it.
std::optional<Score> score_of(const vault::Finding& finding);

}  // namespace yueqi

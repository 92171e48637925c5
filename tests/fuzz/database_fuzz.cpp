#include "tests/fuzz/target.h"
#include "vault/database/ecco.h"
#include "vault/database/heading.h"
#include "vault/database/material.h"
#include "vault/database/names.h"
#include "vault/database/stored_game.h"

// The input as a tag, and as each column of a game's row in a damaged collection.
FUZZ_TARGET(stored_game) {
  namespace vault = yueqi::vault;
  vault::person_key(input);
  vault::read_ecco_range(input);
  yueqi::fuzz::accepts([](std::string_view text) { const vault::Material material(text); }, input);
  yueqi::fuzz::accepts([](std::string_view bytes) { vault::StoredGame{.moves = std::string(bytes)}.main_line(); },
                       input);
  vault::read_date(input).text();
  yueqi::fuzz::accepts([](std::string_view text) { vault::parse_date(text); }, input);
  yueqi::fuzz::accepts([](std::string_view bytes) { vault::restore({.moves = std::string(bytes)}); }, input);
  yueqi::fuzz::accepts([](std::string_view bytes) { vault::restore({.tags = std::string(bytes)}); }, input);
  const vault::StoredGame stored = stored_form(vault::restore({.tree = std::string(input)}));
  yueqi::fuzz::require(stored_form(restore(stored)).tree == stored.tree, "a stored tree is read back as it was");
}

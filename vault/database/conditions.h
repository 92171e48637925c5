// A search's conditions on the headings of games, as SQL.
#pragma once

#include <span>
#include <string>

#include "vault/book/database.h"
#include "vault/database/search.h"

namespace yueqi::vault {

// Throws Error for a fault that is the query's, and no file's.
void check_query(const GameQuery& query);
// Each after an AND: all but those on the moves.
std::string conditions_of(const GameQuery& query, const Database& database);

std::string one_of(std::string_view column, std::span<const std::int64_t> numbers);

}  // namespace yueqi::vault

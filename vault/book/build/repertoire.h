// A game's whole tree of variations as a repertoire.
#pragma once

#include "vault/book/build/builder.h"

namespace yueqi::vault {

// "red", "black" or "both"; empty for no side.
std::string_view sides_text(Marks sides);

// What a repertoire for `sides` makes of a move by `mover`.
Marks repertoire_marks(Marks sides, Side mover);
// Marks those moves of a book that have games or a weight, and are in no repertoire yet.
void make_repertoire(Contents& contents, Marks sides);

// Adds every move up to that ply, with its comments as its note. A move marked ? or ?? is barred. Throws Error.
void add_repertoire(Builder& builder, const Record& record, Marks sides, int plies = Record::max_plies);

int count_variations(const Record& record);

}  // namespace yueqi::vault

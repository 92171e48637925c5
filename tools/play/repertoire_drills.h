#pragma once

#include "tools/play/puzzles.h"
#include "vault/records/record.h"

namespace yueqi::play {

// A puzzle for each line of an exported repertoire, from where it leaves the lines before it. Where the side has
// several moves, the first is asked for, and each of the others is given. Throws Error if the tag names no side.
void add_repertoire_drills(const vault::Record& record, std::vector<Puzzle>& puzzles);

}  // namespace yueqi::play

// Exact labels from the endgame tablebases, in the form of games.
#pragma once

#include "engine/base/random.h"
#include "engine/xiangqi/tablebase/tablebases.h"
#include "tools/train/datagen/shard.h"

namespace yueqi::training {

// Null for an empty name. Throws Error if the folder has no table, or one that cannot be used.
std::shared_ptr<const xiangqi::Tablebases> open_tablebases(const std::string& folder);

// If `game` has come to a table's position, ends `played` with the table's result and a few random moves that keep it.
// Their scores are 0 in a draw, and in a win the higher the nearer the mate.
bool finish_by_table(xiangqi::Game& game, PlayedGame& played, const xiangqi::Tablebases& tablebases, Random& random);

// The same from a random ending. None if several tries find no table.
std::optional<PlayedGame> random_table_game(const xiangqi::Tablebases& tablebases, Random& random);

}  // namespace yueqi::training

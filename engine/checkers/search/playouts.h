// Monte-Carlo search for four armies or more. There a round changes the board too much for a tree to see far, and
// games are decided by whose men are caught in whose goal, which only playing to the end shows.
#pragma once

#include "engine/base/thread_pool.h"
#include "engine/checkers/search/task.h"

namespace yueqi::checkers {

// Whether there are enough armies, the rivals look greedy, and the limits leave room for enough playouts.
bool suits_playouts(const Task& task);

// Takes the best few moves of a one-round search, and plays the game out after each until one stands out.
Report search_by_playouts(Task& task, ThreadPool& pool);

}  // namespace yueqi::checkers

#pragma once

#include "engine/base/thread_pool.h"
#include "engine/checkers/search/task.h"

namespace yueqi::checkers {

// Searches the game tree of two armies deeper and deeper. The pool's other threads help by filling the hash table.
Report search_tree(Task& task, ThreadPool& pool);

}  // namespace yueqi::checkers

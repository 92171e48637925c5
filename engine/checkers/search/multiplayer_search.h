// The search for any number of armies. It assumes nothing of a rival but that it plays for itself or its team.
#pragma once

#include "engine/base/thread_pool.h"
#include "engine/checkers/search/task.h"

namespace yueqi::checkers {

// Each step of depth doubles the nodes, and a node is a move made. The pool's threads share one tree.
Report search_multiplayer(Task& task, ThreadPool& pool);

}  // namespace yueqi::checkers

#pragma once

namespace yueqi::xiangqi::tablebase {

// The machine's memory in bytes, or 0 if the system does not say.
double physical_memory();

}  // namespace yueqi::xiangqi::tablebase

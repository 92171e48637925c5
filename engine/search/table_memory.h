#pragma once

#include <cstddef>
#include <memory>

namespace yueqi {

using TableMemory = std::shared_ptr<void>;

// Zeroed memory that starts on a page, in large pages where the system gives them. Null if there is not so much.
TableMemory allocate_table(std::size_t bytes);

}  // namespace yueqi

#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "engine/base/sentence.h"
#include "engine/base/thread_pool.h"
#include "engine/xiangqi/tablebase/table_folder.h"

namespace yueqi::xiangqi::tablebase {

// In bytes, for canonical material of any size. The disk is an estimate from the worst compression seen.
double memory_needed(Material material);
double disk_needed(Material material);

// The bytes of one table. `smaller` must hold those that captures lead to, and `folder` takes a temporary file. Throws
// Error, also if distances over 254 turn up and their second byte does not fit into `memory` bytes.
std::string make_table(Material material, const TableFolder& smaller, const std::filesystem::path& folder,
                       ThreadPool& pool, double memory, const std::function<void(const Sentence&)>& progress);

}  // namespace yueqi::xiangqi::tablebase

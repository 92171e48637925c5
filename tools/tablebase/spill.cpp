#include "tools/tablebase/spill.h"

#include <cerrno>

#include "engine/base/files.h"
#include "engine/base/random.h"
#include "engine/base/system_error.h"

namespace yueqi::xiangqi::tablebase {

Spill::Spill(const std::filesystem::path& folder)
    : path_(folder / formatted("blocks.{:08x}.tmp", fresh_seed() >> 32)),
      file_(path_, std::ios::binary | std::ios::in | std::ios::out | std::ios::trunc) {
  check();
  // Where an open file can lose its name, not even a kill leaves it behind.
  std::error_code ignored;
  std::filesystem::remove(path_, ignored);
}

Spill::~Spill() {
  file_.close();
  std::error_code ignored;
  std::filesystem::remove(path_, ignored);
}

void Spill::check() const {
  if (!file_) fail("cannot write in {}: {}", path_text(path_.parent_path()), cause_of(errno));
}

Spill::Ticket Spill::put(std::string_view block) {
  const std::lock_guard lock(mutex_);
  file_.write(block.data(), static_cast<std::streamsize>(block.size()));
  check();
  size_ += block.size();
  return {size_ - block.size(), block.size()};
}

std::vector<std::string> Spill::take(const std::vector<Ticket>& tickets) {
  std::vector<std::string> blocks;
  for (const Ticket& ticket : tickets) {
    std::string& block = blocks.emplace_back(ticket.size, '\0');
    file_.seekg(static_cast<std::streamoff>(ticket.offset));
    file_.read(block.data(), static_cast<std::streamsize>(ticket.size));
    check();
  }
  return blocks;
}

}  // namespace yueqi::xiangqi::tablebase

#include "engine/base/file_lock.h"

#include <chrono>
#include <thread>

#include "engine/base/files.h"
#include "engine/base/system_error.h"

namespace yueqi {

FileLock::FileLock(const std::filesystem::path& file, const std::function<void()>& on_wait) {
  std::error_code error;
  const auto status = std::filesystem::status(file, error);
  if (exists(status) && !is_regular_file(status)) return;
  const auto target = exists(status) ? std::filesystem::canonical(file, error) : file;
  path_ = target.parent_path() / to_path(formatted(".{}.lock", path_text(target.filename())));

  error.clear();
  for (bool has_waited = false; !try_take(error); has_waited = true) {
    if (error) fail("cannot write {}: {}", path_text(file), cause_of(error));
    if (!on_wait) fail("{} is in use by another Yueqi; let that one finish first", path_text(file));
    if (!has_waited) on_wait();
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
}

FileLock::~FileLock() {
  if (handle_ != no_handle) release();
}

}  // namespace yueqi

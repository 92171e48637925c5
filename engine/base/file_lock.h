#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>

namespace yueqi {

// Keeps two writers from working on one file at once. Take it before reading what is to be rewritten. The file itself
// gets replaced, and need not exist, so the lock is held on a hidden one beside it. It ends with the process, however
// that ends, and child processes do not inherit it. Devices and pipes are not locked.
class FileLock {
 public:
  // If the file is taken, calls `on_wait` once and waits; without `on_wait`, throws Error saying that it is in use.
  explicit FileLock(const std::filesystem::path& file, const std::function<void()>& on_wait = {});
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;
  ~FileLock();

 private:
  static constexpr std::intptr_t no_handle = -1;

  // Each system has its own. False, with no error, while another holds the lock.
  bool try_take(std::error_code& error);
  void release();

  std::filesystem::path path_;
  std::intptr_t handle_ = no_handle;
};

}  // namespace yueqi

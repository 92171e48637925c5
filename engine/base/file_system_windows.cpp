#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include "engine/base/file_lock.h"
#include "engine/base/file_system.h"
#include "engine/base/standard_streams.h"

namespace yueqi {

std::FILE* file_system::open_to_write(const std::filesystem::path& path) { return _wfopen(path.c_str(), L"wbN"); }

bool file_system::flush_to_disk(std::FILE* file) { return _commit(_fileno(file)) == 0; }

std::error_code file_system::rename_durably(const std::filesystem::path& from, const std::filesystem::path& to) {
  // Windows refuses to replace a read-only file. Whether that may be done is for check_output() to say.
  const DWORD attributes = GetFileAttributesW(to.c_str());
  if (attributes != INVALID_FILE_ATTRIBUTES) SetFileAttributesW(to.c_str(), attributes & ~FILE_ATTRIBUTE_READONLY);
  if (MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) != 0) return {};
  return {static_cast<int>(GetLastError()), std::system_category()};
}

void use_binary_mode(std::FILE* stream) { _setmode(_fileno(stream), _O_BINARY); }

bool FileLock::try_take(std::error_code& error) {
  // A file that its last holder is just deleting denies access for a moment.
  for (int tries = 0; tries < 10; ++tries) {
    const HANDLE file = CreateFileW(path_.c_str(), GENERIC_WRITE, 0, nullptr, OPEN_ALWAYS,
                                    FILE_ATTRIBUTE_HIDDEN | FILE_FLAG_DELETE_ON_CLOSE, nullptr);
    const DWORD code = file == INVALID_HANDLE_VALUE ? GetLastError() : ERROR_SUCCESS;
    if (code == ERROR_SUCCESS || code == ERROR_SHARING_VIOLATION) {
      error.clear();
      handle_ = reinterpret_cast<std::intptr_t>(file);
      return code == ERROR_SUCCESS;
    }
    error = {static_cast<int>(code), std::system_category()};
    if (code != ERROR_ACCESS_DENIED) break;
    Sleep(10);
  }
  return false;
}

void FileLock::release() { CloseHandle(reinterpret_cast<HANDLE>(handle_)); }

}  // namespace yueqi

#include <windows.h>

#include <cstring>

#include "engine/base/files.h"
#include "engine/base/shared_file.h"
#include "engine/base/system_error.h"

namespace yueqi {

SharedFile::SharedFile(const std::filesystem::path& path) {
  using Handle = std::unique_ptr<void, decltype(&CloseHandle)>;
  const auto refuse = [&] {
    const auto code = static_cast<int>(GetLastError());
    fail("cannot read {}: {}", path_text(path), cause_of({code, std::system_category()}));
  };
  HANDLE opened = CreateFileW(path.c_str(), GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_DELETE, nullptr, OPEN_EXISTING,
                              FILE_ATTRIBUTE_NORMAL, nullptr);
  if (opened == INVALID_HANDLE_VALUE) refuse();
  const Handle file(opened, CloseHandle);
  if (GetFileType(opened) != FILE_TYPE_DISK) fail("cannot read {}: it is not a regular file", path_text(path));
  LARGE_INTEGER size{};
  if (GetFileSizeEx(opened, &size) == 0) refuse();
  if (size.QuadPart == 0) return;

  // The view keeps the file open after both handles are closed.
  const Handle mapping(CreateFileMappingW(opened, nullptr, PAGE_READONLY, 0, 0, nullptr), CloseHandle);
  if (!mapping) refuse();
  const void* start = MapViewOfFile(mapping.get(), FILE_MAP_READ, 0, 0, 0);
  if (start == nullptr) refuse();
  view_ = {start, UnmapViewOfFile};
  size_ = size.QuadPart;
}

bool SharedFile::read(std::uint64_t offset, std::span<char> into) const noexcept {
  if (!into.empty()) std::memcpy(into.data(), static_cast<const char*>(view_.get()) + offset, into.size());
  return true;
}

}  // namespace yueqi

#include "engine/base/system_error.h"

#include <utility>

namespace yueqi {

Sentence cause_of(const std::error_code& error) {
  using std::errc;
  constexpr std::pair<errc, const char*> common[]{
      {errc::no_such_file_or_directory, marked("No such file or directory")},
      {errc::permission_denied, marked("Permission denied")},
      {errc::operation_not_permitted, marked("Operation not permitted")},
      {errc::file_exists, marked("File exists")},
      {errc::not_a_directory, marked("Not a directory")},
      {errc::is_a_directory, marked("Is a directory")},
      {errc::filename_too_long, marked("File name too long")},
      {errc::no_space_on_device, marked("No space left on device")},
      {errc::read_only_file_system, marked("Read-only file system")},
      {errc::io_error, marked("Input/output error")},
      {errc::address_in_use, marked("Address already in use")},
      {errc::connection_refused, marked("Connection refused")},
      {errc::connection_reset, marked("Connection reset by peer")},
      {errc::timed_out, marked("Connection timed out")},
      {errc::host_unreachable, marked("No route to host")}};
  for (const auto& [condition, key] : common) {
    if (error == condition) return {"{}", key, {error.message()}};
  }
  return untranslated(error.message());
}

}  // namespace yueqi

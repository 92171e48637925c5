#include "tools/match/append_file.h"

#include <cerrno>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

#include "engine/base/error.h"
#include "engine/base/files.h"
#include "engine/base/system_error.h"

namespace yueqi::match {

AppendFile::AppendFile(const std::string& name) : name_(name) {
#ifdef _WIN32
  file_.reset(_wfopen(to_path(name).c_str(), L"ab"));
#else
  file_.reset(std::fopen(name.c_str(), "abe"));
#endif
  if (!file_) fail_to_write();
  // Without a buffer each text goes out in one piece.
  std::setvbuf(file_.get(), nullptr, _IONBF, 0);
}

void AppendFile::append(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), file_.get()) != text.size()) fail_to_write();
}

void AppendFile::sync() {
#ifdef _WIN32
  const int status = _commit(_fileno(file_.get()));
#else
  const int status = fsync(fileno(file_.get()));
#endif
  if (status != 0 && size() > 0) fail_to_write();
}

std::uint64_t AppendFile::size() const {
  std::error_code error;
  const std::uint64_t size = std::filesystem::file_size(to_path(name_), error);
  return error ? 0 : size;
}

void AppendFile::fail_to_write() const { fail("cannot write {}: {}", name_, cause_of(errno)); }

}  // namespace yueqi::match

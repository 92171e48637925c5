#include <cstdlib>

#include "tools/play/history.h"

namespace yueqi::play {

std::filesystem::path user_data_folder() {
  const wchar_t* folder = _wgetenv(L"APPDATA");
  return folder == nullptr ? L"" : folder;
}

}  // namespace yueqi::play

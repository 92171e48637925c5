#include "tools/console/output_name.h"

#include <algorithm>

#include "engine/base/output_file.h"
#include "engine/base/text.h"

namespace yueqi {

bool promises_another_format(const std::string& file, std::string_view own_extension) {
  constexpr std::string_view known =
      ".pgn .fen .epd .xqf .ubb .dhtmlxq .cbr .cbl .cbf .che .mxq .vault .obk .pfbook .xqb .json .csv .xml .html .htm "
      ".png .svg .gif .jpg .jpeg .pdf .doc .docx .zip .gz .xz .zst .yqnn .yqcn .yqtb";
  const std::string extension = extension_of(file);
  return extension != own_extension && std::ranges::count(split_words(known), extension) > 0;
}

}  // namespace yueqi

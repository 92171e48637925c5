#include "tools/display/drawing.h"

#include "engine/base/format.h"
#include "tools/console/printable.h"

namespace yueqi::diagram {

std::string escaped(std::string_view text) {
  std::string safe;
  for (const char letter : printable(text)) {
    safe += letter == '&' ? "&amp;" : letter == '<' ? "&lt;" : letter == '>' ? "&gt;" : std::string_view(&letter, 1);
    // XML forbids U+FFFE and U+FFFF.
    if (safe.ends_with("\xEF\xBF\xBE") || safe.ends_with("\xEF\xBF\xBF")) safe.back() = '\xBD';
  }
  return safe;
}

std::string centred_text(Point centre, int size, std::string_view colour, std::string_view text, bool bold) {
  return formatted("<text x=\"{}\" y=\"{}\" font-size=\"{}\" fill=\"{}\"{}>{}</text>\n", centre.x,
                   centre.y + size * 36 / 100, size, colour, bold ? " font-weight=\"bold\"" : "", escaped(text));
}

std::string disc(Point centre, int radius, std::string_view fill, std::string_view edge, int edge_width) {
  return formatted("<circle cx=\"{}\" cy=\"{}\" r=\"{}\" fill=\"{}\" stroke=\"{}\" stroke-width=\"{}\"/>\n", centre.x,
                   centre.y, radius, fill, edge, edge_width);
}

}  // namespace yueqi::diagram

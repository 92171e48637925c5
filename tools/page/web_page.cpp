#include "tools/page/web_page.h"

#include "engine/checkers/rules/move_text.h"
#include "tools/console/language.h"

namespace yueqi::embedded {
std::string_view page_frame();
std::string_view page_style();
std::string_view page_boards();
std::string_view page_viewer();
}  // namespace yueqi::embedded

namespace yueqi::page {
namespace {

// Without "<" nothing in the data can end its script element.
std::string script_data(std::string_view json) {
  std::string data;
  for (std::size_t at = 0; (at = json.find_first_of("<>")) != std::string_view::npos; json.remove_prefix(at + 1)) {
    (data += json.substr(0, at)) += json[at] == '<' ? "\\u003c" : "\\u003e";
  }
  return data += json;
}

}  // namespace

Words common_words(vault::Notation notation) {
  const bool traditional =
      notation == vault::Notation::traditional ||
      (notation != vault::Notation::chinese && language_of(Stream::output) == Language::traditional_chinese);
  std::string glyphs;
  for (const xiangqi::Side side : xiangqi::both_sides) {
    for (int kind = 0; kind < xiangqi::kind_count; ++kind)
      glyphs += vault::piece_glyph(side, xiangqi::Kind(kind), traditional);
  }
  std::string cells;
  for (const checkers::Cell cell : checkers::star.cells) cells += to_text(cell);
  return {{"glyphs", glyphs},     {"border", traditional ? "漢　界" : "汉　界"},
          {"cells", cells},       {"first", tr("First")},
          {"back", tr("Back")},   {"next", tr("Next")},
          {"last", tr("Last")},   {"flip", tr("Flip")},
          {"board", tr("Board")}, {"start", tr("Start position")}};
}

std::string html_of(const WebPage& page) {
  const std::pair<std::string_view, std::string> slots[] = {
      {"@LANGUAGE@", std::string(language_tag(language_of(Stream::output)))},
      {"@KIND@", std::string(page.kind)},
      {"@TITLE@", page.title},
      {"@STYLE@", formatted("{}{}", embedded::page_style(), page.style)},
      {"@NOSCRIPT@", tr("This page draws the board and the moves with JavaScript.")},
      {"@BODY@", std::string(page.body)},
      {"@DATA@", script_data(page.data)},
      {"@SCRIPT@", formatted("{}{}{}", embedded::page_boards(), embedded::page_viewer(), page.script)}};
  std::string html;
  std::string_view rest = embedded::page_frame();
  for (const auto& [slot, text] : slots) {
    const std::size_t at = rest.find(slot);
    (html += rest.substr(0, at)) += text;
    rest.remove_prefix(at + slot.size());
  }
  return html += rest;
}

bool is_page(std::string_view head, std::string_view kind) {
  return head.starts_with("<!DOCTYPE html>") &&
         head.find(formatted(R"(<meta name="generator" content="Yueqi {}">)", kind)) != std::string_view::npos;
}

}  // namespace yueqi::page

#include "tools/console/language.h"

#include <algorithm>

#include "engine/base/text.h"

namespace yueqi {
namespace {

Language output_language = Language::english;
Language error_language = Language::english;

}  // namespace

std::string_view language_tag(Language language) {
  return language == Language::english ? "en" : language == Language::simplified_chinese ? "zh-CN" : "zh-TW";
}

std::optional<Language> language_named(std::string_view name) {
  // language[_script][_territory][.charset][@modifier]
  std::string text = lower_case(name.substr(0, name.find('@')));
  std::ranges::replace(text, '_', '-');
  const auto pieces = split(text, '.');
  if (pieces.empty()) return std::nullopt;
  const auto parts = split(pieces[0], '-');
  const auto has = [&](std::string_view part) { return std::ranges::find(parts, part) != parts.end(); };
  if (parts.empty()) return std::nullopt;
  if (parts[0] == "en") return Language::english;
  if (parts[0] != "zh" || (pieces.size() > 1 && pieces[1] != "utf-8" && pieces[1] != "utf8")) return std::nullopt;
  const bool is_traditional = has("hant") || (!has("hans") && (has("tw") || has("hk") || has("mo")));
  return is_traditional ? Language::traditional_chinese : Language::simplified_chinese;
}

void set_languages(Language output, Language error) {
  output_language = output;
  error_language = error;
}

Language language_of(Stream stream) { return stream == Stream::error ? error_language : output_language; }

}  // namespace yueqi

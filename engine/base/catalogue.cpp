#include "engine/base/catalogue.h"

#include <unordered_map>

#include "engine/base/sentence_parts.h"

namespace yueqi {
namespace {

// A .po file's strings are written as C's are, so its two keywords can be the punctuation of an array. The first entry
// is left empty.
// clang-format off
#define msgid }, {
#define msgstr ,
constexpr Translation simplified[] = {{"", ""
#include <zh-CN.inc>
}};
constexpr Translation traditional[] = {{"", ""
#include <zh-TW.inc>
}};
#undef msgid
#undef msgstr
// clang-format on

using Index = std::unordered_map<std::string_view, std::string_view>;

Index index_of(Language language) {
  Index index;
  for (const auto& [english, text] : catalogue(language)) {
    if (*english != '\0' && *text != '\0') index.emplace(english, text);
  }
  return index;
}

}  // namespace

std::span<const Translation> catalogue(Language language) {
  if (language == Language::simplified_chinese) return simplified;
  if (language == Language::traditional_chinese) return traditional;
  return {};
}

std::string Sentence::in(Language language) const {
  if (language == Language::english || !parts_) return english();
  static const Index simplified_index = index_of(Language::simplified_chinese);
  static const Index traditional_index = index_of(Language::traditional_chinese);
  const Index& index = language == Language::simplified_chinese ? simplified_index : traditional_index;
  const auto found = index.find(parts_->key);
  const std::string_view pattern = found != index.end() ? found->second : parts_->pattern;
  return parts_->filled(pattern, [language](const Sentence& inner) { return inner.in(language); });
}

}  // namespace yueqi

// For interfaces that hold plain English text, with the same as sentences beside it.
#pragma once

#include <string>
#include <vector>

#include "engine/base/sentence.h"

namespace yueqi {

using Sentences = std::vector<Sentence>;

inline void append_english(std::vector<std::string>& texts, const Sentences& sentences) {
  for (const Sentence& each : sentences) texts.push_back(each.english());
}

// The text is what counts, since a caller may have set it alone. `beside` translates it if it says the same.
inline Sentence translatable(const std::string& text, const Sentence& beside) {
  return beside.english() == text ? beside : untranslated(text);
}

inline Sentences translatable(const std::vector<std::string>& texts, Sentences beside = {}) {
  beside.resize(texts.size());
  for (std::size_t i = 0; i < texts.size(); ++i) beside[i] = translatable(texts[i], beside[i]);
  return beside;
}

}  // namespace yueqi

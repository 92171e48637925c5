#pragma once

#include <string>
#include <variant>
#include <vector>

#include "engine/base/sentence.h"

namespace yueqi {

struct Sentence::Parts {
  // Only numbers, which hold their own value, stay as fmt's arguments.
  using Number = fmt::basic_format_arg<fmt::format_context>;
  using Value = std::variant<Number, std::string, Sentence>;

  // `spell` puts a sentence among the values into words.
  template <typename Speller>
  std::string filled(std::string_view wording, const Speller& spell) const {
    std::vector<std::string> texts;
    texts.reserve(values.size());
    std::vector<Number> arguments;
    for (const Value& value : values) {
      if (const auto* number = std::get_if<Number>(&value)) {
        arguments.push_back(*number);
        continue;
      }
      const auto* inner = std::get_if<Sentence>(&value);
      const std::string& text = inner != nullptr ? texts.emplace_back(spell(*inner)) : std::get<std::string>(value);
      arguments.push_back(fmt::format_args(fmt::make_format_args(text)).get(0));
    }
    return format_arguments(wording, {arguments.data(), static_cast<int>(arguments.size())});
  }

  std::string pattern;
  std::string key;
  std::vector<Value> values;
  std::string english;
};

}  // namespace yueqi

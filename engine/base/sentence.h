// What a person reads, kept as a pattern and its arguments until the language is known. A pattern is a whole sentence
// in English, and the key of its translations in engine/base/catalogues.
#pragma once

#include <cstdint>
#include <exception>
#include <initializer_list>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "engine/base/format.h"

namespace yueqi {

enum class Language : std::uint8_t { english, simplified_chinese, traditional_chinese };

// Immutable, and cheap to copy.
class Sentence {
 public:
  class Argument;

  Sentence() = default;
  // Use the functions below, which check the pattern and mark it for translation. `key` finds the translation.
  Sentence(std::string_view pattern, std::string_view key, std::initializer_list<Argument> arguments);

  const std::string& english() const;
  // English where the catalogues lack it.
  std::string in(Language language) const;
  bool empty() const { return english().empty(); }

 private:
  struct Parts;
  std::shared_ptr<const Parts> parts_;
};

using Sentences = std::vector<Sentence>;

// An Error's own sentence. Any other exception stays untranslated.
Sentence sentence_of(const std::exception& error);

// A number, text, another sentence or an exception, which need last only until the sentence is made.
class Sentence::Argument {
 public:
  template <typename Value>
  Argument(const Value& value) {  // NOLINT(google-explicit-constructor)
    if constexpr (std::is_same_v<Value, Sentence>) {
      sentence_ = value;
    } else if constexpr (std::is_base_of_v<std::exception, Value>) {
      sentence_ = sentence_of(value);
    } else {
      value_ = fmt::format_args(fmt::make_format_args(value)).get(0);
    }
  }

 private:
  friend Sentence;
  std::optional<Sentence> sentence_;
  fmt::basic_format_arg<fmt::format_context> value_;
};

// A fmt pattern, checked when compiling, in which a Sentence or an exception counts as text.
template <typename... Arguments>
using Pattern = fmt::format_string<
    std::conditional_t<std::is_same_v<Arguments, Sentence> || std::is_base_of_v<std::exception, Arguments>,
                       std::string_view, Arguments>...>;

inline std::string_view pattern_text(fmt::string_view pattern) { return {pattern.data(), pattern.size()}; }

template <typename... Arguments>
Sentence sentence(Pattern<std::decay_t<const Arguments>...> pattern, const Arguments&... arguments) {
  return {pattern_text(pattern), pattern_text(pattern), {arguments...}};
}

// plural(2, "{} move by {}", "{} moves by {}", name): the count is the first argument. Chinese has one form, so only
// `many` is in the catalogues.
template <typename Count, typename... Arguments>
Sentence plural(Count count, Pattern<Count, std::decay_t<const Arguments>...> one,
                Pattern<Count, std::decay_t<const Arguments>...> many, const Arguments&... arguments) {
  return {pattern_text(count == 1 ? one : many), pattern_text(many), {count, arguments...}};
}

// Marks plain text, as in a table, that looked_up() will be given.
constexpr const char* marked(const char* text) { return text; }
// Plain text, not a pattern, which is translated if the catalogues have it.
Sentence looked_up(std::string_view text);

// Text that is the same in every language.
Sentence untranslated(std::string_view text);

}  // namespace yueqi

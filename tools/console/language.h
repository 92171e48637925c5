// The language of the process's standard output and error, and sentences put into it.
#pragma once

#include <exception>
#include <optional>
#include <string>
#include <string_view>

#include "engine/base/error.h"
#include "tools/console/console.h"

namespace yueqi {

// "en", "zh-CN" or "zh-TW": the value of --lang, and of HTML's lang.
std::string_view language_tag(Language language);
// Reads a tag or a locale's name, such as zh-Hant or zh_CN.UTF-8. Nothing for a language or a character set that is not
// ours.
std::optional<Language> language_named(std::string_view name);
// The name of the locale that the user reads messages in.
std::string user_locale();

// Like the streams themselves, their languages belong to the process. They are English until `main` sets them, before
// it starts a thread.
void set_languages(Language output, Language error);
Language language_of(Stream stream);

// For standard output, and help.
inline std::string for_output(const Sentence& text) { return text.in(language_of(Stream::output)); }
template <typename... Arguments>
std::string tr(Pattern<std::decay_t<const Arguments>...> pattern, const Arguments&... arguments) {
  return for_output({pattern_text(pattern), pattern_text(pattern), {arguments...}});
}

// For standard error: warnings and progress.
inline std::string for_errors(const Sentence& text) { return text.in(language_of(Stream::error)); }
template <typename... Arguments>
std::string tr_error(Pattern<std::decay_t<const Arguments>...> pattern, const Arguments&... arguments) {
  return for_errors({pattern_text(pattern), pattern_text(pattern), {arguments...}});
}

}  // namespace yueqi

#include "tools/cli/languages.h"

#include "engine/base/text.h"
#include "tools/console/language.h"

namespace yueqi {

void choose_languages(const std::vector<std::string>& arguments) {
  const Language local = language_named(user_locale()).value_or(Language::english);
  const auto usual = [local](Stream stream) { return is_terminal(stream) ? local : Language::english; };
  set_languages(usual(Stream::output), usual(Stream::error));
  for (std::size_t at = 0; at < arguments.size() && arguments[at] != "--"; ++at) {
    const bool is_apart = arguments[at] == "--lang" && at + 1 < arguments.size();
    if (!is_apart && !arguments[at].starts_with("--lang=")) continue;
    const std::string name = is_apart ? arguments[++at] : arguments[at].substr(arguments[at].find('=') + 1);
    const auto language = language_named(name);
    if (!language) fail("--lang takes en, zh-CN or zh-TW, not {}", quote(name));
    set_languages(*language, *language);
  }
}

void add_languages(CLI::App& app) {
  app.add_option("--lang")
      ->description(tr("en, zh-CN or zh-TW (default: the locale's on a terminal, else en)"))
      ->type_name("TEXT");
  for (CLI::App* command : app.get_subcommands({})) {
    if (!command->get_name().empty()) add_languages(*command);
  }
}

}  // namespace yueqi

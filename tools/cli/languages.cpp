#include "tools/cli/languages.h"

#include "engine/base/text.h"
#include "tools/console/language.h"
#include "tools/console/style.h"

namespace yueqi {
namespace {

// CLI11 pads by bytes, and has English labels.
class TranslatingFormatter final : public CLI::Formatter {
 public:
  TranslatingFormatter() {
    for (const char* word : {marked("Usage"), marked("Positionals"), marked("OPTIONS"), marked("SUBCOMMAND"),
                             marked("SUBCOMMANDS"), marked("REQUIRED"), marked("Needs"), marked("Excludes")}) {
      label(word, for_output(looked_up(word)));
    }
  }

  std::string make_group(std::string group, bool is_positional,
                         std::vector<const CLI::Option*> options) const override {
    return Formatter::make_group(group == "Options" ? tr("Options") : group, is_positional, std::move(options));
  }

  std::string make_option(const CLI::Option* option, bool is_positional) const override {
    const std::string name = "  " + make_option_name(option, is_positional) + make_option_opts(option);
    const std::string margin = '\n' + std::string(column_width_, ' ');
    const int columns = static_cast<int>(column_width_);
    return (terminal::columns_of(name) < columns ? terminal::padded(name, columns) : name + margin) +
           join(split(option->get_description(), '\n'), margin) + '\n';
  }
};

// The pattern's sentence, if `text` is the pattern with up to four holes filled.
std::optional<Sentence> as_sentence(std::string_view text, std::string_view pattern) {
  std::array<std::string_view, 4> holes;
  std::string_view rest = pattern;
  const auto take_words = [&rest] {
    const std::string_view words = rest.substr(0, rest.find("{}"));
    rest.remove_prefix(std::min(words.size() + 2, rest.size()));
    return words;
  };
  const std::string_view opening = take_words();
  if (!text.starts_with(opening)) return std::nullopt;
  text.remove_prefix(opening.size());
  for (std::ptrdiff_t hole = 0; hole < std::ranges::count(pattern, '{'); ++hole) {
    const std::string_view words = take_words();
    const std::size_t end = words.empty() ? text.size() : text.find(words);
    if (end == std::string_view::npos) return std::nullopt;
    holes.at(hole) = text.substr(0, end);
    text.remove_prefix(end + words.size());
  }
  if (!text.empty()) return std::nullopt;
  return Sentence(pattern, pattern, {holes[0], holes[1], holes[2], holes[3]});
}

// CLI11 gives its errors only as English text.
Sentence parse_failure(std::string_view text) {
  for (const char* pattern :
       {marked("The following argument was not expected: {}"), marked("The following arguments were not expected: {}"),
        marked("Could not convert: {} = {}"), marked("{}: Value {} not in range {} to {}"),
        marked("{}: Value {} could not be converted"), marked("{}: {} not in {}"), marked("{}: {} required {} missing"),
        marked("{}: At least {} required but received {}"), marked("{}: At Most {} required but received {}"),
        marked("{}: File does not exist: {}"), marked("A subcommand is required"), marked("{} is required"),
        marked("{} requires {}"), marked("{} excludes {}")}) {
    if (const auto found = as_sentence(text, pattern)) return *found;
  }
  return untranslated(text);
}

}  // namespace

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
  if (language_of(Stream::output) != Language::english) {
    app.formatter(std::make_shared<TranslatingFormatter>());
    if (!app.get_group().empty()) app.group(tr("Subcommands"));
    if (CLI::Option* help = app.get_help_ptr()) help->description(tr("Print this help message and exit"));
    if (CLI::Option* version = app.get_version_ptr())
      version->description(tr("Display program version information and exit"));
  }
  app.failure_message([](const CLI::App*, const CLI::Error& error) {
    return tr_error("{}\nRun with --help for more information.\n", parse_failure(error.what()));
  });
  for (CLI::App* command : app.get_subcommands({})) {
    if (!command->get_name().empty()) add_languages(*command);
  }
}

}  // namespace yueqi

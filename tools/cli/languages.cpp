#include "tools/cli/languages.h"

#include "engine/base/text.h"
#include "tools/console/language.h"
#include "tools/display/style.h"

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

// The options of a command and of its chosen subcommands, in the order that CLI11 checks them.
std::vector<const CLI::Option*> options_in_use(const CLI::App& app) {
  std::vector<const CLI::Option*> options = app.get_options();
  for (const CLI::App* command : app.get_subcommands())
    std::ranges::copy(options_in_use(*command), std::back_inserter(options));
  return options;
}

// CLI11's errors hold only English text, so the cause is found from the kind of error and what was parsed.
Sentence parse_failure(const CLI::App& app, const CLI::Error& error, const std::string& last_argument) {
  using Code = CLI::ExitCodes;
  const auto code = static_cast<Code>(error.get_exit_code());
  const CLI::Option* converted = nullptr;
  for (const CLI::Option* option : options_in_use(app)) {
    const std::string name = option->get_name();
    if (code == Code::RequiredError && option->get_required() && option->empty())
      return sentence("{} is required", name);
    if (option->empty()) continue;
    if (option->get_callback_run()) converted = option;
    for (const CLI::Option* other : option->get_needs()) {
      if (code == Code::RequiresError && other->empty()) return sentence("{} requires {}", name, other->get_name());
    }
    for (const CLI::Option* other : option->get_excludes()) {
      if (code == Code::ExcludesError && !other->empty()) return sentence("{} excludes {}", name, other->get_name());
    }
    if (code == Code::ArgumentMismatch && option->get_items_expected_max() == 1 && option->count() > 1)
      return sentence("{} is given more than once", name);
  }
  if (code == Code::RequiredError) return sentence("A subcommand is required");
  if (code == Code::ArgumentMismatch) return sentence("{} needs a value", last_argument);
  if (code == Code::ConversionError && converted != nullptr)
    return sentence("Could not convert: {} = {}", converted->get_name(), join(converted->results(), ","));
  // Our validators have translated their own refusals.
  if (code != Code::ExtrasError) return untranslated(error.what());
  const std::vector<std::string> extras = app.remaining(true);
  return plural(extras.size(), "The following argument was not expected: {1}",
                "The following arguments were not expected: {1}", join(extras));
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

void add_languages(CLI::App& app, const std::vector<std::string>& arguments) {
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
  app.failure_message(
      [last = arguments.empty() ? "" : arguments.back()](const CLI::App* root, const CLI::Error& error) {
        return tr_error("{}\nRun with --help for more information.\n", parse_failure(*root, error, last));
      });
  for (CLI::App* command : app.get_subcommands({})) {
    if (!command->get_name().empty()) add_languages(*command, arguments);
  }
}

}  // namespace yueqi

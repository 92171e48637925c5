#include <CLI/CLI.hpp>
#include <iostream>

#include "engine/base/text.h"
#include "protocol/session/requests.h"
#include "protocol/session/serve.h"
#include "tools/cli/commands.h"
#include "tools/cli/languages.h"
#include "tools/console/program.h"

namespace {

// As with Pikafish: `yueqi go depth 10`, `yueqi bench 16 1 13`. The subcommands `bench` and `vault` take no bare
// number.
bool are_protocol_command(const std::vector<std::string>& arguments) {
  if (arguments.empty()) return false;
  const auto words = yueqi::split_words(arguments[0]);
  if (words.empty() || !yueqi::is_command(words[0]) || words[0] == "vault" || words[0] == "analyze") return false;
  return arguments[0] != "bench" || (arguments.size() > 1 && yueqi::parse_integer(arguments[1]));
}

}  // namespace

int main(int argc, char** argv) {
  const auto describe = [argc, argv](CLI::App& app) {
    const char* name = argc > 0 ? argv[0] : "";
    const std::vector<std::string> arguments = yueqi::utf8_arguments(argc, argv);
    if (are_protocol_command(arguments)) {
      app.prefix_command();
      app.callback([arguments, name] {
        yueqi::serve_arguments(arguments, std::cout, yueqi::name_asks_for_ranks_from_one(name));
      });
      return;
    }
    yueqi::choose_languages(arguments);
    app.description(yueqi::tr(
        "A xiangqi and Chinese-checkers engine. With no subcommand it speaks UCI and UCCI on standard input."));
    app.footer(yueqi::tr("Examples:\n  {}", "yueqi analyse\n  yueqi play --level 5\n  yueqi match --help"));
    app.require_subcommand(0, 1);
    const CLI::Option* ranks =
        app.add_flag("--ranks-from-one")
            ->description(yueqi::tr("Count ranks 1-10 in moves, as Fairy-Stockfish's GUIs do. A copy or link named "
                                    "yueqi-ranks-from-one needs no flag"));
    yueqi::add_commands(app);
    yueqi::add_languages(app, arguments);
    app.callback([&app, ranks, name] {
      if (!app.get_subcommands().empty()) return;
      yueqi::serve(std::cin, std::cout, ranks->count() > 0 || yueqi::name_asks_for_ranks_from_one(name));
    });
  };
  return yueqi::run_program(argc, argv, "yueqi", describe, yueqi::accept_fastchess_flags);
}

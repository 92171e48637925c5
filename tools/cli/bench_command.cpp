#include <CLI/CLI.hpp>
#include <iostream>

#include "tools/analysis/bench.h"
#include "tools/cli/checked_options.h"
#include "tools/cli/rule_flag.h"
#include "tools/console/language.h"

namespace yueqi {

void add_bench_command(CLI::App& app) {
  struct Arguments {
    Settings settings;
    int depth = bench_depth;
    bool classic = false;
    bool checkers = false;
  };
  auto arguments = std::make_shared<Arguments>();
  CLI::App* command = app.add_subcommand("bench", tr("Search fixed positions; print the node signature and the speed"));
  command->add_option("--depth", arguments->depth, tr("Plies"))->check(in_range(1, 40))->capture_default_str();
  command->add_option("--threads", arguments->settings.threads, tr("With more than one the count varies"))
      ->check(in_range(1, 256));
  command->add_flag("--classic", arguments->classic, tr("Use the classic evaluation"));
  add_quiet_round_flag(*command, arguments->settings.rules.no_capture_ply_limit);
  command
      ->add_flag("--checkers", arguments->checkers,
                 tr("Time Chinese-checkers move generation and the race table instead"))
      ->excludes("--depth", "--threads", "--classic");
  command->footer(tr("Example:\n  {}", "yueqi bench"));
  command->callback([arguments] {
    if (arguments->checkers)
      return checkers::bench([](const Sentence& line) { std::cout << tr("{}", line) << std::endl; });
    arguments->settings.use_network = !arguments->classic;
    run_bench(arguments->settings, arguments->depth, std::cout);
  });
}

}  // namespace yueqi

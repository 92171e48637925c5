#include <CLI/CLI.hpp>
#include <algorithm>
#include <iostream>
#include <memory>
#include <thread>

#include "engine/base/text.h"
#include "tools/cli/checked_options.h"
#include "tools/cli/rule_flag.h"
#include "tools/console/language.h"
#include "tools/console/progress.h"
#include "tools/tablebase/benchmark.h"
#include "tools/tablebase/generate.h"
#include "tools/tablebase/lookup.h"
#include "tools/tablebase/verify.h"
#include "vault/notation/notation.h"
#include "vault/notation/position_line.h"

namespace yueqi {
namespace {

namespace tablebase = xiangqi::tablebase;

struct TablebaseArguments {
  tablebase::GenerateOptions generate;
  tablebase::VerifyOptions verify;
  tablebase::ProbeOptions probe;
  std::string folder;
  std::vector<std::string> fen;
  std::vector<std::string> moves;
  std::string notation = "iccs";
};

// Makes a callback of a command that reports on the standard streams.
std::function<void()> with_reporter(const std::function<void(const tablebase::Reporter&)>& run) {
  return [run] {
    ProgressLine progress;
    const auto line_on = [&progress](std::ostream& stream, Language language) {
      return [&progress, &stream, language](const Sentence& line) {
        progress.clear();
        stream << line.in(language) << '\n' << std::flush;
      };
    };
    run({line_on(std::cout, language_of(Stream::output)), line_on(std::cerr, language_of(Stream::error)),
         [&progress](const Sentence& text) { progress.show(for_errors(text)); }});
  };
}

void probe_tablebases(TablebaseArguments arguments, const tablebase::Reporter& reporter) {
  const PositionText line = vault::parse_position_words(arguments.fen, arguments.moves);
  if (trim(join(arguments.fen)).empty()) fail("the FEN is empty");
  xiangqi::Game game(line.fen, {});
  for (const std::string& move : line.moves) {
    try {
      game.make(vault::read_move(game.position(), move));
    } catch (const Error& error) {
      fail("move {}: {}", game.length() + 1, error);
    }
  }
  arguments.probe.write_move = [notation = vault::parse_notation(arguments.notation)](const auto& position, auto move) {
    return vault::write_move(position, move, notation);
  };
  print_probe(game, arguments.probe, reporter);
}

CLI::App* add_tablebase_action(CLI::App& parent, const std::string& name, const std::string& about,
                               const std::string& example) {
  return parent.add_subcommand(name, about)->footer(tr("Example:\n  {}", "yueqi tablebase " + name + " " + example));
}

void add_tablebase_threads(CLI::App& command, int& threads) {
  threads = static_cast<int>(std::max(1U, std::thread::hardware_concurrency()));
  command.add_option("--threads", threads, tr("Threads (one for each processor)"))->check(in_range(1, 1024));
}

void add_tablebase_probe(CLI::App& parent, const std::shared_ptr<TablebaseArguments>& arguments) {
  CLI::App* probe = add_tablebase_action(parent, "probe", tr("List a position's moves with their results"),
                                         "\"3ak4/9/9/9/9/4N4/9/9/9/4K4 w\" --path tables");
  probe->add_option("fen", arguments->fen, tr("The position"))->required();
  probe->add_option("--path", arguments->probe.folder, tr("The folder of tables"))->required();
  probe->add_option("--moves", arguments->moves, tr("Moves to play from there first, in any notation"));
  add_repetition_rule_flag(*probe, arguments->probe.rules.repetition);
  add_quiet_round_flag(*probe, arguments->probe.rules.no_capture_ply_limit);
  probe->add_option("--notation", arguments->notation, tr("iccs, wxf, chinese, traditional or vietnamese"))
      ->capture_default_str();
  probe->add_flag("--json", arguments->probe.json, tr("One JSON object"));
  probe->callback(with_reporter([arguments](const auto& reporter) { probe_tablebases(*arguments, reporter); }));
}

}  // namespace

void add_tablebase_command(CLI::App& app) {
  const auto arguments = std::make_shared<TablebaseArguments>();
  CLI::App* command = app.add_subcommand("tablebase", tr("Make, check and look into xiangqi endgame tables"));
  command->require_subcommand(1)->footer(tr("Example:\n  {}", "yueqi tablebase generate one-attacker -o tables"));

  CLI::App* generate = add_tablebase_action(
      *command, "generate", tr("Make tables, and the smaller ones that they need"), "KR-KAABB KNP-KAA -o tables");
  generate->add_option("material", arguments->generate.materials, tr("Such as KR-KAABB, or one-attacker"))->required();
  generate->add_option("-o,--output", arguments->generate.folder, tr("The folder; its finished tables are kept"))
      ->required();
  add_tablebase_threads(*generate, arguments->generate.threads);
  generate->add_option("--memory", arguments->generate.megabytes, tr("The most memory, in MB (3/4 of the machine's)"))
      ->check(in_range(1, INT32_MAX));
  generate->add_flag("--dry-run", arguments->generate.dry_run, tr("Only state the need of memory and disk"));
  generate->callback(
      with_reporter([arguments](const auto& reporter) { tablebase::generate(arguments->generate, reporter); }));

  add_tablebase_probe(*command, arguments);

  CLI::App* info =
      add_tablebase_action(*command, "info", tr("Show each table's counts and longest mate in plies"), "tables");
  info->add_option("folder,--path", arguments->folder, tr("The folder of tables"))->required();
  info->callback(with_reporter([arguments](const auto& reporter) { print_info(arguments->folder, reporter); }));

  CLI::App* verify =
      add_tablebase_action(*command, "verify", tr("Check every entry against its moves"), "tables --sample 100000");
  verify->add_option("folder,--path", arguments->verify.folder, tr("The folder of tables"))->required();
  verify->add_option("--only", arguments->verify.materials, tr("Only these tables, such as KR-KAABB"));
  verify->add_option("--sample", arguments->verify.sample, tr("Only this many indices of each table"))
      ->check(in_range(1.0, 1e18));
  add_tablebase_threads(*verify, arguments->verify.threads);
  verify->callback(
      with_reporter([arguments](const auto& reporter) { tablebase::verify(arguments->verify, reporter); }));

  CLI::App* bench =
      add_tablebase_action(*command, "bench", tr("Time making and probing KR-KAABB and KR-KNAA"), "tables");
  bench->add_option("folder,--path", arguments->folder, tr("A folder for these tables"))->required();
  bench->callback(with_reporter([arguments](const auto& reporter) { run_benchmark(arguments->folder, reporter); }));
}

}  // namespace yueqi

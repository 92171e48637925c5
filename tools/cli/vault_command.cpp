#include <CLI/CLI.hpp>
#include <memory>

#include "engine/base/text.h"
#include "tools/cli/analysis_flags.h"
#include "tools/cli/batch_console.h"
#include "tools/cli/checked_options.h"
#include "tools/cli/engine_flag.h"
#include "tools/cli/rule_flag.h"
#include "tools/collection/blunder_filter.h"
#include "tools/collection/probe.h"
#include "tools/collection/vault_commands.h"
#include "tools/collection/vault_edit.h"
#include "tools/collection/vault_export.h"
#include "tools/console/language.h"
#include "tools/study/study.h"
#include "vault/records/record.h"

namespace yueqi {
namespace {

struct VaultArguments {
  vault::BuildOptions build;
  int plies = 0;
  int blunder_nodes = 0;
  int blunder_margin = 200;
  RuleSettings rules;
  vault::ExportOptions exported;
  vault::MoveEdit edit;
  study::StudyOptions study;
  std::string file;
  std::string encoding;
  vault::VaultProbe probe;
  std::string notation;
  bool json = false;
};

void run_build(const VaultArguments& arguments, bool extend) {
  ProgressLine progress;
  vault::BuildOptions options = arguments.build;
  options.extend = extend;
  if (arguments.plies > 0) options.plies = arguments.plies;
  if (arguments.blunder_nodes > 0) {
    const auto filter =
        std::make_shared<BlunderFilter>(arguments.blunder_nodes, arguments.blunder_margin, arguments.rules);
    options.is_blunder = [filter, &progress](const auto& position, auto move, std::size_t done, std::size_t total) {
      progress.show(tr_error("checking move {} of {}", done + 1, total));
      return filter->is_blunder(position, move);
    };
  }
  vault::Batch batch(console_listener(progress), arguments.encoding);
  std::ostringstream report;
  build_vault(options, batch, report);
  progress.clear();
  std::cout << report.str();
}

void run_vault_probe(const VaultArguments& arguments) {
  using Form = vault::VaultProbe::Form;
  vault::VaultProbe probe = arguments.probe;
  const Language language = language_of(Stream::output);
  if (!arguments.notation.empty()) {
    probe.notation = vault::parse_notation(arguments.notation);
  } else if (language != Language::english && !arguments.json) {
    probe.notation = language == Language::simplified_chinese ? vault::Notation::chinese : vault::Notation::traditional;
  }
  const bool is_for_reading =
      is_terminal(Stream::output) || !arguments.notation.empty() || language != Language::english;
  probe.form = arguments.json ? Form::json : is_for_reading ? Form::table : Form::lines;
  print_probe(probe, std::cout);
}

void add_build_options(CLI::App& command, VaultArguments& arguments) {
  const CLI::Validator positive = in_range(1, 100'000'000);
  command
      .add_option("path", arguments.build.paths, tr("Files and folders of records, vaults and other programs' books"))
      ->required();
  command.add_option("--plies", arguments.plies, tr("Plies to take from each game (30, or as the vault was built)"))
      ->check(in_range(1, vault::Record::max_plies));
  command.add_option("--min-games", arguments.build.min_games, tr("Drop moves played in fewer games (1)"))
      ->check(positive);
  command
      .add_option("--blunder-nodes", arguments.blunder_nodes, tr("Search each move with so many nodes; drop blunders"))
      ->check(positive);
  command
      .add_option("--blunder-margin", arguments.blunder_margin,
                  tr("The loss that makes a blunder (200; a pawn is 100)"))
      ->check(positive);
  add_choice(command, "--repertoire", {"red", "black", "both"},
             tr("Take every variation, to any length, as a repertoire for that side"),
             [&arguments](int choice) { arguments.build.repertoire.bits = choice + 1; });
  add_repetition_rule_flag(command, arguments.rules.repetition);
  add_quiet_round_flag(command, arguments.rules.no_capture_ply_limit);
  command.add_option("--credit", arguments.build.credit, tr("A line on where the games come from, kept in the vault"));
  command.add_flag("--strict", arguments.build.strict, tr("Fail if anything is skipped or warned about"));
  add_encoding_option(command, arguments.encoding);
  add_force_flag(command, arguments.build.force);
}

void add_line_options(CLI::App& command, vault::TypedLine& line) {
  command.add_option("fen", line.fen, tr("The position; the start if none is given"));
  command.add_option("--moves", line.moves, tr("Moves to play from there first, in any notation"));
}

void add_edit_options(CLI::App& command, vault::MoveEdit& edit) {
  command.add_option("file", edit.file, tr("The vault, which is made if it is missing"))->required();
  add_line_options(command, edit.line);
  command.add_option("--move", edit.move, tr("The move to add or change, in any notation"))->required();
  CLI::Option* weight =
      command.add_option("--weight", edit.weight, tr("How often to play it, against the others; 0 is never"))
          ->check(in_range(0, 1'000'000'000));
  CLI::Option* note = command.add_option_function<std::string>(
      "--note", [&edit](const std::string& text) { edit.note = text; },
      tr("In place of its note; an empty one removes that"));
  command.add_flag("--remove", edit.remove, tr("Take the move out of the vault"))->excludes(weight)->excludes(note);
}

void add_vault_study_options(CLI::App& command, study::StudyOptions& study) {
  command.add_option("file", study.file, tr("The vault, which is made if it is missing"))->required();
  add_line_options(command, study.line);
  command.add_option("--positions", study.positions, tr("How many more positions to search"))
      ->check(in_range(1, 1'000'000'000));
  command.add_option("--minutes", study.minutes, tr("How long to go on"))->check(in_range(0.001, 1e6));
  command
      .add_option("--nodes", study.search.nodes,
                  tr("Nodes for each position (default {})", study::StudyOptions::usual_nodes))
      ->check(in_range(1.0, 1e15));
  add_choice(command, "--side", {"red", "black"}, tr("The side that keeps to its repertoire or its best moves"),
             [&study](int choice) { study.side = static_cast<vault::Side>(choice); });
  terminal::add_jobs_option(command, study.search);
  terminal::add_memory_options(command, study.search);
  add_engine_option(command, study.engine, study.line.fen);
  add_repetition_rule_flag(command, study.repetition, tr("the vault's own, or asian"));
  add_quiet_round_flag(command, study.no_capture_ply_limit);
  const Language language = language_of(Stream::output);
  if (language != Language::english)
    study.notation = language == Language::simplified_chinese ? "chinese" : "traditional";
  command.add_option("--notation", study.notation, tr("iccs, wxf, chinese, traditional or vietnamese"));
}

CLI::App* add_action(CLI::App& parent, const std::string& name, const std::string& about, const std::string& example) {
  return parent.add_subcommand(name, about)->footer(tr("Example:") + "\n  yueqi vault " + name + " " + example);
}

}  // namespace

void add_vault_command(CLI::App& app) {
  const auto arguments = std::make_shared<VaultArguments>();
  const std::string which_vault = tr("A vault or another program's book; the embedded vault if none is given");
  CLI::App* command = app.add_subcommand("vault", tr("Build, extend and look into opening vaults"));
  command->require_subcommand(1)->footer(tr("Example:") + "\n  yueqi vault build games/ -o my.vault");

  CLI::App* build = add_action(*command, "build", tr("Make a vault"), "games/ --plies 24 --min-games 3 -o my.vault");
  add_build_options(*build, *arguments);
  build->add_option("-o,--output", arguments->build.output, tr("The vault to write"))->required();
  build->callback([arguments] { run_build(*arguments, false); });

  CLI::App* add = add_action(*command, "add", tr("Add games and books to a vault"), "my.vault new.pgn");
  add->add_option("file", arguments->build.output, tr("The vault to extend"))->required();
  add_build_options(*add, *arguments);
  add->callback([arguments] { run_build(*arguments, true); });

  CLI::App* probe = add_action(*command, "probe", tr("List a position's moves"), "--moves h2e2 h9g7 --vault my.vault");
  add_line_options(*probe, arguments->probe.line);
  probe->add_option("--vault", arguments->probe.file, which_vault);
  probe->add_option("--notation", arguments->notation,
                    tr("iccs, wxf, chinese, traditional or vietnamese; a pipe then gets the table too"));
  probe->add_flag("--json", arguments->json, tr("One JSON object for each move"));
  probe->callback([arguments] { run_vault_probe(*arguments); });

  CLI::App* study = add_action(*command, "study", tr("Grow a tree of scored positions below one"),
                               "my.vault --moves h2e2 h9g7 --minutes 480 --side black");
  add_vault_study_options(*study, arguments->study);
  study->callback([arguments] {
    catch_interrupts();
    study::run_study(arguments->study, std::cout);
  });

  CLI::App* set =
      add_action(*command, "set", tr("Add, change or remove one move"), "my.vault --moves h2e2 --move h9g7 --weight 5");
  add_edit_options(*set, arguments->edit);
  set->callback([arguments] { vault::edit_move(arguments->edit, std::cout); });

  CLI::App* info = add_action(*command, "info", tr("Check a vault, and show its size and credit"), "my.vault");
  info->add_option("file,--vault", arguments->file, which_vault);
  add_encoding_option(*info, arguments->encoding);
  info->callback([arguments] {
    ProgressLine progress;
    vault::Batch batch(console_listener(progress), arguments->encoding);
    vault::print_info(arguments->file, batch, std::cout);
  });

  CLI::App* out =
      add_action(*command, "export", tr("Write a vault as text that build reads back, as an .obk for GUIs, or as PGN"),
                 "my.vault -o my.obk");
  out->add_option("file,--vault", arguments->exported.file, which_vault);
  out->add_option("-o,--output", arguments->exported.output, tr("A file in place of standard output"));
  out->add_option("--to", arguments->exported.format,
                  tr("text, obk or pgn (what the output's name promises, or text)"));
  out->add_option("--notation", arguments->exported.notation, tr("iccs, wxf, chinese, traditional or vietnamese"));
  out->add_flag("--strict", arguments->exported.strict, tr("Fail, and write nothing, if anything is left out"));
  add_force_flag(*out, arguments->exported.force);
  add_encoding_option(*out, arguments->encoding);
  out->callback([arguments] {
    ProgressLine progress;
    vault::Batch batch(console_listener(progress), arguments->encoding);
    vault::export_vault(arguments->exported, batch, std::cout);
  });
}

}  // namespace yueqi

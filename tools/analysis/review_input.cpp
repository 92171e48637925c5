#include "tools/analysis/review_input.h"

#include <algorithm>

#include "engine/base/files.h"
#include "engine/base/output_file.h"
#include "engine/base/standard_streams.h"
#include "tools/analysis/puzzles.h"
#include "tools/analysis/review_reports.h"
#include "tools/console/console.h"
#include "tools/notes/record_rules.h"
#include "vault/records/batch.h"
#include "vault/records/main_line.h"
#include "vault/records/read.h"

namespace yueqi::review {
namespace {

// Leaves a file half read. It is no Error, which would be laid to the file.
struct ReadingStopped {
  std::exception_ptr cause;
};

bool is_own_output(const std::string& file, const ReviewOptions& options) try {
  if (is_same_file(file, options.output)) return true;
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(to_path(file), ignored)) return false;
  const std::string head = read_file_head(to_path(file), 4096);
  return is_review_page(head) || PuzzleFile::is_one(head) || (head.empty() && is_same_file(file, options.puzzles));
} catch (const Error&) {
  // Its reader will say why.
  return false;
}

void read_games_of(const std::string& file, const std::string& encoding,
                   const std::function<void(vault::LineReading&)>& visit) {
  const std::string bytes = file == "-" ? read_standard_input(vault::max_record_file_bytes)
                                        : read_file(to_path(file), vault::max_record_file_bytes);
  try {
    vault::read_main_lines(bytes, visit, encoding);
  } catch (const Error& error) {
    fail("{}: {}", input_name(file), error.what());
  }
}

InputGame game_of(vault::LineReading& reading, const std::string& file, const ReviewOptions& options) try {
  if (!reading.line) fail("game {}: {}", reading.number, reading.error);
  if (reading.line->game.moves.empty()) fail("game {} has no moves to review", reading.number);
  try {
    const bool is_xiangqi = parse_variant(reading.line->variant).is_xiangqi();
    RuleSettings rules = rules_of(reading.line->header, is_xiangqi ? RuleSettings{} : options.house_rules);
    rules.repetition = options.repetition.value_or(rules.repetition);
    InputGame game(std::move(*reading.line), rules);
    game.file = file;
    game.number = reading.number;
    return game;
  } catch (const Error& error) {
    fail("game {}: {}", reading.number, error.what());
  }
} catch (const Error& error) {
  fail("{}: {}", input_name(file), error.what());
}

}  // namespace

Sentence input_name(const std::string& file) { return file == "-" ? sentence("standard input") : untranslated(file); }

std::vector<std::string> input_files(const ReviewOptions& options) {
  std::vector<std::string> files;
  for (const std::string& path : options.paths) {
    for (std::string& file : vault::list_files({&path, 1})) {
      if (file == path || file == "-" || !is_own_output(file, options)) files.push_back(std::move(file));
    }
  }
  return files;
}

InputGame read_one_game(const std::string& file, const ReviewOptions& options, std::vector<Sentence>& notes) {
  const int number = options.game.value_or(1);
  vault::LineReading wanted;
  int count = 0;
  read_games_of(file, options.encoding, [&](vault::LineReading& reading) {
    if (!reading.note.empty()) notes.push_back(reading.note);
    // What is wrong with the file as a whole comes with its first game.
    for (const Sentence& warning : reading.warnings) {
      if (reading.number == number || warning.english().starts_with("the file ")) notes.push_back(warning);
    }
    if (++count == number) wanted = std::move(reading);
  });
  if (count < number) fail("{}: {}", input_name(file), plural(count, "it has only {} game", "it has only {} games"));
  if (count > 1) notes.push_back(sentence("this is game {} of {}; --game picks another", number, count));
  if (count > 1 && !options.game) notes.push_back(sentence("--all reviews every game"));
  return game_of(wanted, file, options);
}

InputTally read_all_games(std::span<const std::string> files, const ReviewOptions& options,
                          const std::function<void(InputGame&)>& visit,
                          const std::function<void(const Sentence&)>& complain) {
  InputTally tally;
  const auto take = [&](const std::string& file, vault::LineReading& reading) {
    if (!reading.note.empty()) complain(sentence("{}: note: {}", input_name(file), reading.note));
    for (const Sentence& warning : reading.warnings) {
      complain(sentence("{}: game {}: warning: {}", input_name(file), reading.number, warning));
    }
    std::optional<InputGame> game;
    try {
      game = game_of(reading, file, options);
    } catch (const Error& error) {
      ++tally.skipped_games;
      return complain(sentence_of(error));
    }
    ++tally.games;
    visit(*game);
  };
  for (const std::string& file : files) {
    try {
      read_games_of(file, options.encoding, [&](vault::LineReading& reading) {
        if (interrupted()) throw ReadingStopped{};
        try {
          take(file, reading);
        } catch (const Error&) {
          throw ReadingStopped{std::current_exception()};
        }
      });
    } catch (const ReadingStopped& stop) {
      if (stop.cause) std::rethrow_exception(stop.cause);
      break;
    } catch (const Error& error) {
      ++tally.skipped_files;
      complain(sentence_of(error));
    }
  }
  return tally;
}

}  // namespace yueqi::review

#include "tools/review/review_input.h"

#include <algorithm>

#include "engine/base/files.h"
#include "engine/base/output_file.h"
#include "engine/base/standard_streams.h"
#include "tools/console/console.h"
#include "tools/review/puzzles.h"
#include "tools/review/review_output.h"
#include "vault/records/batch.h"
#include "vault/records/encoding.h"
#include "vault/records/read.h"
#include "vault/records/record_rules.h"

namespace yueqi::review {
namespace {

// Leaves a file half read. It is no Error, which would be laid to the file.
struct ReadingStopped {
  std::exception_ptr cause;
};

bool is_own_output(const std::string& file, const ReviewOptions& options) try {
  if (is_same_file(file, options.output) || path_text(to_path(file).stem()).ends_with(unfinished_suffix)) return true;
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(to_path(file), ignored)) return false;
  const std::string head = read_file_head(to_path(file), 4096);
  return is_review_page(head) || PuzzleFile::is_one(head) || (head.empty() && is_same_file(file, options.puzzles));
} catch (const Error&) {
  // Its reader will say why.
  return false;
}

void read_games_of(const std::string& file, const ReviewOptions& options,
                   const std::function<void(vault::Reading&)>& visit) {
  const std::string bytes = file == "-" ? read_standard_input(vault::max_record_file_bytes)
                                        : read_file(to_path(file), vault::max_record_file_bytes);
  try {
    vault::read_games(bytes, visit, options.encoding, options.house_rules);
  } catch (const Error& error) {
    fail("{}: {}", input_name(file), error);
  }
}

Subject game_of(vault::Reading& reading, const std::string& file, const ReviewOptions& options) try {
  if (!reading.record) fail("game {}: {}", reading.number, reading.error);
  if (reading.record->size() == 1) fail("game {} has no moves to review", reading.number);
  try {
    vault::override_rules(reading.record->rules, options.repetition, options.no_capture_ply_limit);
    Subject game(std::move(*reading.record));
    game.file = file;
    game.number = reading.number;
    return game;
  } catch (const Error& error) {
    fail("game {}: {}", reading.number, error);
  }
} catch (const Error& error) {
  fail("{}: {}", input_name(file), error);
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

Subject read_one_game(const std::string& file, const ReviewOptions& options, std::vector<Sentence>& notes) {
  const int number = options.game.value_or(1);
  vault::Reading wanted;
  Sentence doubt;
  int count = 0;
  read_games_of(file, options, [&](vault::Reading& reading) {
    if (!reading.note.empty()) notes.push_back(doubt = reading.note);
    if (reading.number == number) notes.insert(notes.end(), reading.warnings.begin(), reading.warnings.end());
    if (!reading.damage.empty()) notes.push_back(reading.damage);
    if (++count == number) wanted = std::move(reading);
  });
  if (count < number) fail("{}: {}", input_name(file), plural(count, "it has only {} game", "it has only {} games"));
  if (count > 1) notes.push_back(sentence("this is game {} of {}; --game picks another", number, count));
  if (count > 1 && !options.game) notes.push_back(sentence("--all reviews every game"));
  if (!wanted.record) wanted.error = vault::with_advice(wanted.error, doubt);
  return game_of(wanted, file, options);
}

InputTally read_all_games(std::span<const std::string> files, const ReviewOptions& options,
                          const std::function<void(Subject&)>& visit,
                          const std::function<void(const Sentence&)>& complain) {
  InputTally tally;
  const auto take = [&](const std::string& file, vault::Reading& reading) {
    if (!reading.note.empty()) complain(sentence("{}: note: {}", input_name(file), reading.note));
    for (const Sentence& warning : reading.all_warnings()) {
      complain(sentence("{}: game {}: warning: {}", input_name(file), reading.number, warning));
    }
    std::optional<Subject> game;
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
      read_games_of(file, options, [&](vault::Reading& reading) {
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

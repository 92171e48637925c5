#include "tools/analysis/run_review.h"

#include <ostream>

#include "engine/base/error.h"
#include "engine/base/file_lock.h"
#include "engine/base/files.h"
#include "engine/base/output_file.h"
#include "engine/base/standard_streams.h"
#include "engine/base/text.h"
#include "protocol/games/variant.h"
#include "tools/analysis/review_reports.h"
#include "tools/console/progress.h"
#include "tools/console/rules_tag.h"
#include "tools/console/wording.h"
#include "vault/records/encoding.h"
#include "vault/records/main_line.h"
#include "vault/records/read.h"

namespace yueqi::review {
namespace {

namespace fs = std::filesystem;
using Writer = std::string (*)(const ReviewedGame&);

constexpr Milliseconds usual_time{250};

std::string unless_a_review(std::string_view head) {
  const bool is_page = head.starts_with("<!DOCTYPE html>") && head.find("--Inaccuracy:") != std::string_view::npos;
  const std::string_view tag = head.substr(std::min(head.find("\n[Annotator \""), head.size()));
  const bool is_annotated = tag.substr(0, tag.find('\n', 1)).find("Yueqi ") != std::string_view::npos;
  const bool is_one_game = head.find("\n[Game \"") == std::string_view::npos;
  return is_page || (is_annotated && is_one_game) ? "" : "it is not an earlier review";
}

Writer writer_for(const ReviewOptions& options) {
  const fs::path output = to_path(options.output);
  const std::string extension = extension_of(options.output);
  if (extension != ".pgn" && extension != ".html" && extension != ".htm") {
    fail("cannot write {}: the name must end in .pgn or .html", path_text(output));
  }
  std::error_code ignored;
  if (output.has_parent_path() && !fs::is_directory(output.parent_path(), ignored)) {
    fail("cannot write {}: there is no folder {}", path_text(output), path_text(output.parent_path()));
  }
  if (!options.force && is_same_file(options.output, options.record))
    fail("cannot write {}: it is the record under review; name another, or give --force", options.output);
  check_output(options.output, {.objection = unless_a_review, .force = options.force});
  return extension == ".pgn" ? annotated_pgn : review_page;
}

// The wanted game, with a note of anything in the file that the review leaves out.
vault::Record load_game(const ReviewOptions& options, std::vector<std::string>& notes) {
  const std::string bytes = read_file(to_path(options.record), vault::max_record_file_bytes);
  vault::Reading wanted;
  int count = 0;
  try {
    if (vault::is_checkers_record(bytes)) fail("it is a game of Chinese checkers, and only xiangqi is reviewed");
    const auto keep_wanted = [&](vault::Reading& reading) {
      if (!reading.note.empty()) notes.push_back(reading.note);
      // What is wrong with the file as a whole comes with its first game.
      for (const std::string& warning : reading.warnings) {
        if (reading.number != options.game && warning.starts_with("the file ")) notes.push_back(warning);
      }
      if (++count == options.game) wanted = std::move(reading);
    };
    vault::read_records(bytes, keep_wanted, options.encoding);
    if (count < options.game) fail("it has only {}", counted(count, "game"));
    if (!wanted.record) fail("game {}: {}", options.game, wanted.error);
    if (wanted.record->main_line().empty()) fail("game {} has no moves to review", options.game);
    notes.insert(notes.end(), wanted.warnings.begin(), wanted.warnings.end());
    if (count > 1) notes.push_back(formatted("this is game {} of {}; --game picks another", options.game, count));
    return std::move(*wanted.record);
  } catch (const Error& error) {
    fail("{}: {}", options.record, error.what());
  }
}

std::vector<MoveReview> review_with_progress(const vault::Record& record, const ReviewOptions& options) {
  const std::size_t length = record.main_line().size();
  const auto repetition = options.repetition ? options.repetition : vault::tagged_repetition_rule(record);
  RuleSettings rules = parse_rules_tag(record.tag(rules_tag));
  rules.repetition = repetition.value_or(rules.repetition);
  const auto player = make_player({}, options.search.settings(rules));
  terminal::TableWarnings warnings;
  warnings.report(player->tablebases());
  ProgressLine progress;
  std::vector<MoveReview> moves =
      review_game(record, *player, options.search.limits(usual_time),
                  [&](std::size_t done) { progress.show(formatted("move {} of {}", done + 1, length)); });
  progress.clear();
  warnings.report(player->tablebases());
  return moves;
}

}  // namespace

void run_review(const ReviewOptions& options, terminal::Style style, std::ostream& out) {
  const vault::Notation notation = vault::parse_notation(options.notation);
  const Writer writer = options.output.empty() ? nullptr : writer_for(options);
  std::optional<FileLock> lock;
  if (writer != nullptr) lock.emplace(to_path(options.output));
  vault::check_encoding(options.encoding);
  std::vector<std::string> notes;
  const vault::Record record = load_game(options, notes);
  for (const std::string& note : notes) out << "Note: " << with_controls_spelt(note) << std::endl;

  const std::vector<MoveReview> moves = review_with_progress(record, options);
  const ReviewedGame game{record, moves, notation};
  out << summary_text(game, style) << std::flush;
  if (writer == nullptr) return;
  write_file_atomically(to_path(options.output), writer(game));
  out << "\nWrote " << with_controls_spelt(options.output) << '\n';
}

}  // namespace yueqi::review

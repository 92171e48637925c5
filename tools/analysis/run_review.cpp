#include "tools/analysis/run_review.h"

#include <ostream>

#include "engine/base/error.h"
#include "engine/base/files.h"
#include "engine/base/text.h"
#include "protocol/games/variant.h"
#include "tools/analysis/review_reports.h"
#include "tools/console/printable.h"
#include "tools/console/progress.h"
#include "tools/console/wording.h"
#include "vault/records/main_line.h"
#include "vault/records/read.h"

namespace yueqi::review {
namespace {

namespace fs = std::filesystem;
using Writer = std::string (*)(const ReviewedGame&);

constexpr Milliseconds usual_time{250};

Writer writer_for(const fs::path& output, const fs::path& record) {
  const std::string extension = lower_case(path_text(output.extension()));
  if (extension != ".pgn" && extension != ".html" && extension != ".htm") {
    fail("cannot write {}: the name must end in .pgn or .html", path_text(output));
  }
  std::error_code ignored;
  if (output.has_parent_path() && !fs::is_directory(output.parent_path(), ignored)) {
    fail("cannot write {}: there is no folder {}", path_text(output), path_text(output.parent_path()));
  }
  if (fs::equivalent(output, record, ignored))
    fail("cannot write {}: it is the record under review", path_text(output));
  return extension == ".pgn" ? annotated_pgn : review_page;
}

// The wanted game, with a note of anything in the file that the review leaves out.
vault::Record load_game(const ReviewOptions& options, std::vector<std::string>& notes) {
  const std::string bytes = read_file(to_path(options.record), vault::max_record_file_bytes);
  vault::Reading wanted;
  int count = 0;
  try {
    vault::read_records(bytes, [&](vault::Reading& reading) {
      if (++count == options.game) wanted = std::move(reading);
    });
    if (count < options.game) fail("it has only {}", counted(count, "game"));
    if (!wanted.record) fail("game {}: {}", options.game, wanted.error);
    if (wanted.record->main_line().empty()) fail("game {} has no moves to review", options.game);
    notes = wanted.warnings;
    if (count > 1) notes.push_back(formatted("this is game {} of {}; --game picks another", options.game, count));
    return std::move(*wanted.record);
  } catch (const Error& error) {
    fail("{}: {}", options.record, printable(error.what()));
  }
}

std::vector<MoveReview> review_with_progress(const vault::Record& record, const ReviewOptions& options) {
  const std::size_t length = record.main_line().size();
  const auto repetition = options.repetition ? options.repetition : vault::tagged_repetition_rule(record);
  const auto player = make_player({}, options.search.settings({repetition.value_or(RepetitionRule::asian)}));
  ProgressLine progress;
  return review_game(record, *player, options.search.limits(usual_time),
                     [&](std::size_t done) { progress.show(formatted("move {} of {}", done + 1, length)); });
}

}  // namespace

void run_review(const ReviewOptions& options, terminal::Style style, std::ostream& out) {
  const vault::Notation notation = vault::parse_notation(options.notation);
  const Writer writer = options.output.empty() ? nullptr : writer_for(to_path(options.output), to_path(options.record));
  std::vector<std::string> notes;
  const vault::Record record = load_game(options, notes);
  for (const std::string& note : notes) out << "Note: " << printable(note) << std::endl;

  const std::vector<MoveReview> moves = review_with_progress(record, options);
  const ReviewedGame game{record, moves, notation};
  out << summary_text(game, style) << std::flush;
  if (writer == nullptr) return;
  write_file_atomically(to_path(options.output), writer(game));
  out << "\nWrote " << printable(options.output) << '\n';
}

}  // namespace yueqi::review

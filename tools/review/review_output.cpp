#include "tools/review/review_output.h"

#include "engine/base/files.h"
#include "engine/base/output_file.h"
#include "engine/base/text.h"
#include "tools/console/output_name.h"
#include "vault/records/read.h"

namespace yueqi::review {
namespace {

namespace fs = std::filesystem;

// How many games the PGN has, if a review wrote every one of them; else 0.
int annotated_games(std::string_view text) {
  int games = 0;
  for (std::size_t start = 0; start < text.size(); ++games) {
    const std::size_t end = std::min(text.find("\n[Game \"", start + 1), text.size());
    const std::string_view game = text.substr(start, end - start);
    const std::string_view tag = game.substr(std::min(game.find("\n[Annotator \""), game.size()));
    if (tag.substr(0, tag.find('\n', 1)).find("Yueqi ") == std::string_view::npos) return 0;
    start = end;
  }
  return games;
}

void check_review_output(const ReviewOptions& options, std::span<const std::string> inputs, bool takes_many) {
  const fs::path output = to_path(options.output);
  const std::string extension = extension_of(options.output);
  if (extension != ".pgn" && extension != ".html" && extension != ".htm") {
    fail("cannot write {}: the name must end in .pgn or .html", path_text(output));
  }
  std::error_code ignored;
  if (output.has_parent_path() && !fs::is_directory(output.parent_path(), ignored)) {
    fail("cannot write {}: there is no folder {}", path_text(output), path_text(output.parent_path()));
  }
  for (const std::string& input : inputs) {
    if (!options.force && is_same_file(options.output, input)) {
      fail("cannot write {}: it is the record under review; name another, or give --force", options.output);
    }
  }
  const auto unless_a_review = [&](std::string_view head) -> std::string {
    if (is_review_page(head)) return "";
    const int games = annotated_games(read_file(output, vault::max_record_file_bytes));
    // The review of one game must not take the place of a whole collection.
    return games == 1 || (games > 1 && takes_many) ? "" : marked("it is not an earlier review");
  };
  check_output(options.output, {inputs, unless_a_review, options.force});
}

void check_puzzles_output(const ReviewOptions& options, std::span<const std::string> inputs) {
  if (promises_another_format(options.puzzles, ".pgn")) {
    fail("cannot write {}: puzzles are PGN, and the name promises another format", options.puzzles);
  }
  std::error_code ignored;
  const auto place = [&](const std::string& file) {
    return fs::weakly_canonical(fs::absolute(to_path(file), ignored), ignored);
  };
  if (!options.output.empty() && place(options.puzzles) == place(options.output)) {
    fail("the review and the puzzles need a file each");
  }
  const auto unless_puzzles = [](std::string_view head) -> std::string {
    return PuzzleFile::is_one(head) ? "" : marked("it is not an earlier file of puzzles");
  };
  check_output(options.puzzles, {inputs, unless_puzzles, options.force});
}

}  // namespace

ReviewFiles::ReviewFiles(const ReviewOptions& options, std::span<const std::string> inputs, bool takes_many)
    : options_(options),
      notation_(vault::parse_notation(options.notation)),
      is_page_(extension_of(options.output) != ".pgn"),
      puzzles_(notation_) {
  if (!options.output.empty()) {
    check_review_output(options, inputs, takes_many);
    output_lock_.emplace(to_path(options.output));
  }
  if (!options.puzzles.empty()) {
    check_puzzles_output(options, inputs);
    puzzles_lock_.emplace(to_path(options.puzzles));
  }
}

void ReviewFiles::add(const ReviewedGame& game, std::span<const Puzzle> puzzles) {
  if (output_lock_) games_.push_back(is_page_ ? page_data(game) : annotated_pgn(game));
  for (const Puzzle& puzzle : puzzles) puzzles_.add(puzzle, game.input.record);
}

std::vector<Sentence> ReviewFiles::write(const Roster& roster) const {
  std::vector<Sentence> lines;
  if (output_lock_) {
    write_file_atomically(to_path(options_.output),
                          is_page_ ? review_page(games_, roster, notation_) : join(games_, "\n"));
    lines.push_back(sentence("Wrote {}", options_.output));
  }
  if (puzzles_lock_) {
    write_file_atomically(to_path(options_.puzzles), puzzles_.text());
    lines.push_back(plural(puzzles_.size(), "Wrote {} puzzle to {}", "Wrote {} puzzles to {}", options_.puzzles));
  }
  return lines;
}

}  // namespace yueqi::review

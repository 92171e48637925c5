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

bool holds_work(const std::string& file) {
  std::error_code ignored;
  return fs::is_regular_file(to_path(file), ignored) && fs::file_size(to_path(file), ignored) > 0;
}

// The first free name of full.unfinished.pgn, full.2.unfinished.pgn and so on.
std::string name_beside(const std::string& file) {
  const std::string extension = path_text(to_path(file).extension());
  const std::string stem = file.substr(0, file.size() - extension.size());
  for (int number = 1;; ++number) {
    std::string name =
        formatted("{}{}{}{}", stem, number > 1 ? formatted(".{}", number) : "", unfinished_suffix, extension);
    if (!holds_work(name)) return name;
  }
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

std::vector<Sentence> ReviewFiles::write(const Roster& roster, bool is_finished) const {
  std::vector<Sentence> lines;
  const auto place_for = [&](const std::string& file) {
    if (is_finished || !holds_work(file)) return file;
    lines.push_back(sentence("Left {} as it was, since this review is unfinished", file));
    return name_beside(file);
  };
  if (output_lock_) {
    const std::string file = place_for(options_.output);
    write_file_atomically(to_path(file), is_page_ ? review_page(games_, roster, notation_) : join(games_, "\n"));
    lines.push_back(sentence("Wrote {}", file));
  }
  if (!puzzles_lock_) return lines;
  if (puzzles_.size() == 0 && holds_work(options_.puzzles) && !(is_finished && options_.force)) {
    lines.push_back(sentence("Left {} as it was, since no puzzle was found", options_.puzzles));
    return lines;
  }
  const std::string file = place_for(options_.puzzles);
  write_file_atomically(to_path(file), puzzles_.text());
  lines.push_back(plural(puzzles_.size(), "Wrote {} puzzle to {}", "Wrote {} puzzles to {}", file));
  return lines;
}

}  // namespace yueqi::review

#include "tools/review/run_review.h"

#include <iostream>

#include "engine/base/standard_streams.h"
#include "tools/analysis/ordered_work.h"
#include "tools/analysis/players.h"
#include "tools/console/language.h"
#include "tools/console/printable.h"
#include "tools/console/progress.h"
#include "tools/review/review_input.h"
#include "tools/review/review_output.h"
#include "vault/records/encoding.h"

namespace yueqi::review {
namespace {

constexpr Milliseconds usual_move_time{250};
// A game is cut into stretches, each searched from an empty hash table. Within one, a search gains from those before
// it; as the cuts are fixed, the results are the same on any number of cores.
constexpr std::size_t stretch_plies = 8;

// Past its constructor, only deliveries touch the streams and the findings until finish().
class Reviewer {
 public:
  Reviewer(const ReviewOptions& options, std::span<const std::string> files, bool takes_many, terminal::Style style,
           std::ostream& out)
      : options_(options),
        takes_many_(takes_many),
        style_(style),
        out_(out),
        notation_(vault::parse_notation(options.notation)),
        limits_(options.search.limits(usual_move_time)),
        files_(options, files, takes_many),
        players_({}, options.search.settings({}), options.search.workers()),
        work_(players_.count()) {}

  void add(Subject& input) {
    const auto game = std::make_shared<Findings>(Findings{std::move(input)});
    const std::size_t length = game->input.line.moves.size();
    for (std::size_t first = 0; first < length; first += stretch_plies) {
      work_.add([this, game, first, length](int worker) { return review_stretch(game, first, length, worker); });
    }
    work_.then([this, game] { report(*game); });
  }

  void complain(const Sentence& text) {
    work_.then([this, text] {
      progress_.clear();
      std::cerr << with_controls_spelt(for_errors(text)) + '\n';
    });
  }

  void finish() {
    work_.finish();
    progress_.clear();
    if (games_ == 0) return;
    if (options_.summary && options_.json) {
      for (const PlayerSummary& player : roster_.players()) out_ << player_json(player) << '\n';
    } else if (options_.summary || (games_ > 1 && !options_.json)) {
      out_ << (options_.summary ? "" : "\n") << table_text(players_table(roster_), style_);
    }
    out_.flush();
    const std::vector<Sentence> lines = files_.write(roster_);
    if (!lines.empty() && !options_.json) out_ << '\n';
    for (const Sentence& line : lines) {
      (options_.json ? std::cerr : out_) << with_controls_spelt(options_.json ? for_errors(line) : for_output(line))
                                         << '\n';
    }
  }

 private:
  struct Findings {
    Subject input;
    std::vector<MoveReview> moves;
    std::vector<Puzzle> puzzles;
  };

  terminal::OrderedWork::Delivery review_stretch(const std::shared_ptr<Findings>& game, std::size_t first,
                                                 std::size_t length, int worker) {
    if (interrupted()) return {};
    const Subject& input = game->input;
    Player& player = players_.fresh(worker, input.record.variant(), input.record.rules);
    std::vector<MoveReview> moves = review_game(input, player, limits_, first, stretch_plies);
    std::vector<Puzzle> puzzles;
    if (!options_.puzzles.empty() && input.record.variant().is_xiangqi())
      puzzles = find_puzzles(input.record, first, moves, player, limits_);
    players_.report_tables(player);
    return [this, game, first, length, moves = std::move(moves), puzzles = std::move(puzzles)] {
      // An interrupt has left a gap.
      if (game->moves.size() != first) return;
      for (const MoveReview& move : moves) game->moves.push_back(move);
      for (const Puzzle& puzzle : puzzles) game->puzzles.push_back(puzzle);
      progress_.show(takes_many_ ? tr_error("game {}, move {} of {}", games_ + 1, game->moves.size(), length)
                                 : tr_error("move {} of {}", game->moves.size(), length));
    };
  }

  void report(const Findings& findings) {
    if (findings.moves.empty() && takes_many_) return;
    const Subject& input = findings.input;
    const ReviewedGame game{input, findings.moves, notation_};
    roster_.add(input, findings.moves);
    files_.add(game, findings.puzzles);
    ++games_;
    if (options_.summary) return;
    progress_.clear();
    if (takes_many_ && !options_.json) {
      const std::string place = printable(tr("{}, game {}", input_name(input.file), input.number));
      out_ << (games_ > 1 ? "\n" : "") << style_.paint(place, terminal::ink::faint) << '\n';
    }
    out_ << (options_.json ? review_json(game) + '\n' : summary_text(game, style_)) << std::flush;
  }

  const ReviewOptions& options_;
  bool takes_many_;
  terminal::Style style_;
  std::ostream& out_;
  vault::Notation notation_;
  Limits limits_;
  ReviewFiles files_;
  terminal::Players players_;
  Roster roster_;
  int games_ = 0;
  ProgressLine progress_;
  terminal::OrderedWork work_;  // last, so that its threads end first
};

// A file that is named alone gives one game, unless a flag speaks of many.
bool takes_many_games(const ReviewOptions& options, std::span<const std::string> files) {
  const bool is_lone =
      options.paths.size() == 1 && files.size() == 1 && (files[0] == options.paths[0] || files[0] == "-");
  if (options.game && !is_lone) fail("--game picks a game of one file, and not of a folder or of several files");
  return !options.game &&
         (!is_lone || files[0] == "-" || options.all || options.json || options.summary || !options.puzzles.empty());
}

}  // namespace

void run_review(ReviewOptions options, terminal::Style style, std::ostream& out) {
  if (options.paths.empty() && is_terminal(Stream::input)) fail("give a record or a folder of them, or pipe games in");
  if (options.paths.empty()) options.paths = {"-"};
  vault::check_encoding(options.encoding);
  const std::vector<std::string> files = input_files(options);
  const bool takes_many = takes_many_games(options, files);
  Reviewer reviewer(options, files, takes_many, style, out);

  if (!takes_many) {
    std::vector<Sentence> notes;
    Subject game = read_one_game(files[0], options, notes);
    for (const Sentence& note : notes) {
      if (options.json) {
        reviewer.complain(sentence("Note: {}", note));
      } else {
        out << with_controls_spelt(tr("Note: {}", note)) << std::endl;
      }
    }
    reviewer.add(game);
    return reviewer.finish();
  }
  const InputTally tally = read_all_games(
      files, options, [&](Subject& game) { reviewer.add(game); },
      [&](const Sentence& text) { reviewer.complain(text); });
  reviewer.finish();
  if (tally.games == 0 && !interrupted()) fail("there is no game to review");
  if (tally.skipped_games + tally.skipped_files == 0) return;
  const Sentence skipped = sentence("skipped {} and {}", plural(tally.skipped_games, "{} game", "{} games"),
                                    plural(tally.skipped_files, "{} file", "{} files"));
  if (options.strict) throw Error(skipped);
  std::cerr << for_errors(skipped) + '\n';
}

}  // namespace yueqi::review

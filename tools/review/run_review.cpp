#include "tools/review/run_review.h"

#include <atomic>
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
        players_({}, options.search.settings({}), options.search.workers(), options.search.make_player),
        roster_(options.collection.empty() ? vault::Aliases() : vault::read_aliases(options.collection)),
        work_(players_.count()) {}

  void add(Subject& input) {
    const auto game = std::make_shared<Findings>(std::move(input));
    for (std::size_t at = 0; at < game->stretches.size(); ++at) {
      work_.add([this, game, at](int worker) { return review_stretch(game, at, worker); });
    }
    work_.then([this, game] { report(*game); });
  }

  void complain(const Sentence& text) {
    work_.then([this, text] {
      progress_.clear();
      std::cerr << with_controls_spelt(for_errors(text)) + '\n';
    });
  }

  // `has_failed` if the command will fail for what it has skipped.
  void finish(bool has_failed = false) {
    work_.finish();
    progress_.clear();
    if (games_ == 0) return;
    if (options_.summary && options_.json) {
      for (const PlayerSummary& player : roster_.players()) out_ << player_json(player) << '\n';
    } else if (options_.summary || (games_ > 1 && !options_.json)) {
      out_ << (options_.summary ? "" : "\n") << table_text(players_table(roster_), style_);
    }
    out_.flush();
    const std::vector<Sentence> lines = files_.write(roster_, !has_failed && !interrupted());
    if (!lines.empty() && !options_.json) out_ << '\n';
    for (const Sentence& line : lines) {
      (options_.json ? std::cerr : out_) << with_controls_spelt(options_.json ? for_errors(line) : for_output(line))
                                         << '\n';
    }
  }

 private:
  struct Stretch {
    std::vector<MoveReview> moves;
    std::vector<Puzzle> puzzles;
  };

  struct Findings {
    explicit Findings(Subject game)
        : input(std::move(game)), stretches((input.line.moves.size() + stretch_plies - 1) / stretch_plies) {}

    Subject input;
    std::vector<Stretch> stretches;
    std::atomic<std::size_t> stretches_done = 0;
    Stretch whole;
  };

  Player& fresh_player(const Subject& game, int worker) {
    return players_.fresh(worker, game.record.variant(), game.rules);
  }

  terminal::OrderedWork::Delivery review_stretch(const std::shared_ptr<Findings>& game, std::size_t at, int worker) {
    const Subject& input = game->input;
    const std::size_t first = at * stretch_plies;
    if (!interrupted()) {
      Stretch& stretch = game->stretches[at];
      Player& player = fresh_player(input, worker);
      stretch.moves = review_game(input, player, limits_, first, stretch_plies);
      if (!options_.puzzles.empty() && input.record.variant().is_xiangqi())
        stretch.puzzles = find_puzzles(input.record, first, stretch.moves, player, limits_);
      players_.report_tables(player);
    }
    if (++game->stretches_done == game->stretches.size()) join_stretches(*game, worker);
    if (interrupted()) return {};
    return [this, first, length = input.line.moves.size()] {
      const std::size_t done = std::min(first + stretch_plies, length);
      progress_.show(takes_many_ ? tr_error("game {}, move {} of {}", games_ + 1, done, length)
                                 : tr_error("move {} of {}", done, length));
    };
  }

  void join_stretches(Findings& game, int worker) {
    auto& [moves, puzzles] = game.whole;
    for (const Stretch& stretch : game.stretches) {
      moves.insert(moves.end(), stretch.moves.begin(), stretch.moves.end());
      puzzles.insert(puzzles.end(), stretch.puzzles.begin(), stretch.puzzles.end());
      // An interrupt may have left a gap.
      if (stretch.moves.size() < stretch_plies) break;
    }
    if (!moves.empty()) reconcile(moves, game.input, fresh_player(game.input, worker), limits_);
  }

  void report(const Findings& findings) {
    if (findings.whole.moves.empty() && takes_many_) return;
    const Subject& input = findings.input;
    const ReviewedGame game{input, findings.whole.moves, notation_};
    roster_.add(input, findings.whole.moves);
    files_.add(game, findings.whole.puzzles);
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
  const bool has_skipped = tally.skipped_games + tally.skipped_files > 0;
  reviewer.finish(options.strict && has_skipped);
  if (tally.games == 0 && !interrupted()) fail("there is no game to review");
  if (!has_skipped) return;
  const Sentence skipped = sentence("skipped {} and {}", plural(tally.skipped_games, "{} game", "{} games"),
                                    plural(tally.skipped_files, "{} file", "{} files"));
  if (options.strict) throw Error(skipped);
  std::cerr << for_errors(skipped) + '\n';
}

}  // namespace yueqi::review

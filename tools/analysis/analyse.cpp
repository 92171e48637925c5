#include "tools/analysis/analyse.h"

#include <algorithm>
#include <iostream>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "tools/analysis/analysis_view.h"
#include "tools/analysis/json_output.h"
#include "tools/analysis/request_server.h"
#include "tools/console/console.h"
#include "tools/display/rules_tag.h"
#include "vault/notation/glyphs.h"
#include "vault/notation/position_line.h"
#include "vault/records/encoding.h"

namespace yueqi::terminal {
namespace {

constexpr Milliseconds usual_time{3000};

Settings settings_for(const AnalyseOptions& options, const Variant& variant) {
  if (!options.vault.empty() && !traits_of(variant).has_vault) fail("only xiangqi has a vault");
  check_house_rules(variant, options.rules);
  Settings settings = options.search.settings(options.rules);
  settings.vault_file = options.vault;
  return settings;
}

// As the referee spells them. Spaces or commas may part several in one word.
std::vector<std::string> first_moves(std::span<const std::string> words, const Analysis& analysis) try {
  std::string text = vault::folded(join(words));
  std::ranges::replace(text, ',', ' ');
  std::vector<std::string> moves;
  for (const std::string_view word : split_words(text)) {
    moves.push_back(traits_of(analysis.variant).play_typed(*analysis.referee->clone(), word, analysis.notation));
  }
  return moves;
} catch (const Error& error) {
  fail("{}: {}", "--searchmoves", error);
}

}  // namespace

Analyser::Analyser(const AnalyseOptions& options, Style style, std::ostream& out)
    : options_(options),
      style_(style),
      out_(out),
      variant_(parse_variant(options.variant)),
      notation_(vault::parse_notation(options.notation)),
      players_(variant_, settings_for(options, variant_), options.search.workers(), options.search.make_player) {}

Question Analyser::usual_question(const PositionText& position) const {
  Question question{variant_, position, options_.search.limits(usual_time), options_.explain};
  question.limits.multi_pv = options_.multi_pv;
  question.limits.search_moves = options_.search_moves;
  return question;
}

Analysis Analyser::prepare(const Question& question, const Player& player, Limits& limits) const {
  const Variant& variant = question.variant;
  const std::shared_ptr<Referee> referee = make_referee(variant, options_.rules);
  Analysis analysis{variant, notation_, play_position(*referee, question.position, variant, notation_)};
  referee->check_teams();
  analysis.fen = referee->fen();
  analysis.rules = options_.rules;
  for (int seat = 0; seat < referee->seat_count(); ++seat)
    analysis.seats.push_back(seat_word(referee->seat_name(seat)));
  analysis.parties = parties_of(*referee);
  analysis.mover = seat_title(referee->seat_name(referee->seat_to_move()));
  analysis.standing = standing_of(*referee);
  analysis.opening = traits_of(variant).opening_of(analysis.position);
  analysis.referee = referee;
  analysis.vault = player.book_moves(*referee);
  if (question.explain) analysis.evaluation = player.explain(*referee);
  limits = question.limits;
  limits.search_moves = first_moves(limits.search_moves, analysis);
  return analysis;
}

void Analyser::analyse(const PositionText& position) {
  Player& player = players_.fresh(0, variant_, options_.rules, usual_question().limits);
  Limits limits;
  Analysis analysis = prepare(usual_question(position), player, limits);
  AnalysisView view(analysis, options_, style_);
  Reporter reporter;
  if (!options_.json) {
    out_ << view.position() << std::flush;
    reporter = [&](const Report& report) { out_ << view.progress(report) << std::flush; };
  }
  analysis.report = think(player, *analysis.referee, limits, reporter);
  out_ << (options_.json ? to_json(analysis) + '\n' : view.findings()) << std::flush;
  players_.report_tables(player);
}

Analysis Analyser::answer(const Question& question, int worker, const Search& search) {
  Player& player = players_.fresh(worker, question.variant, options_.rules, question.limits, question.elo);
  Limits limits;
  Analysis analysis = prepare(question, player, limits);
  analysis.report = search(player, *analysis.referee, limits);
  players_.report_tables(player);
  return analysis;
}

std::string Analyser::answer(const ListedPosition& listed, Player& player) {
  Limits limits;
  Analysis analysis = prepare(usual_question(listed.position), player, limits);
  analysis.report = think(player, *analysis.referee, limits);
  players_.report_tables(player);
  if (options_.json) return to_json(analysis, &listed) + '\n';
  AnalysisView view(analysis, options_, style_);
  return id_heading(listed, style_) + view.position() + view.findings();
}

ListTask Analyser::list_task() {
  const auto ready = std::make_shared<std::vector<Player*>>(players_.count());
  ListTask task{
      .workers = players_.count(),
      .prepare =
          [this, ready](int worker) {
            (*ready)[worker] = &players_.fresh(worker, variant_, options_.rules, usual_question().limits);
          },
      .answer = [this, ready](const ListedPosition& listed, int worker) { return answer(listed, *(*ready)[worker]); },
      .gap = options_.json ? "" : "\n"};
  if (!options_.json) return task;
  task.refusal = unanalysed_row;
  task.serve = [this](LineReader& lines, const std::string& line, int number) {
    serve_requests(*this, lines, line, number, out_);
  };
  return task;
}

void run_analyse(AnalyseOptions options) {
  // The rows of each depth are for logs and scripts, and a person has no use for them.
  options.brief |= is_terminal(Stream::output);
  vault::check_encoding(options.encoding);
  Analyser analyser(options, Style::detect(options.ascii), std::cout);
  const std::string fen = join(options.fen);
  const std::string file = fen == "-" ? fen : options.file;
  const bool names_position = (!fen.empty() && fen != "-") || !options.moves.empty();
  if (names_position && !file.empty()) fail("give either a position or a file of positions");

  if (!file.empty() || (!names_position && has_piped_input()))
    return answer_list(file, options.encoding, analyser.list_task(), std::cout);
  analyser.analyse(vault::parse_position_words(options.fen, options.moves));
}

}  // namespace yueqi::terminal

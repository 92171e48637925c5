#include "tools/study/keeper.h"

#include <algorithm>
#include <iostream>

#include "engine/xiangqi/board/move_text.h"
#include "protocol/games/vault_advisor.h"
#include "protocol/games/xiangqi_referee.h"
#include "tools/console/language.h"

namespace yueqi::study {
namespace {

// A vault knows no history. Scores fade as the no-capture limit nears, and a line may repeat what came before it.
bool rests_on_history(const xiangqi::Game& game, const Report& report) {
  constexpr int telling_quiet_plies = 50;
  if (game.no_capture_plies() > telling_quiet_plies || game.plies_since_occurrence() != 0) return true;
  return std::ranges::any_of(report.lines, [&](const Line& line) {
    xiangqi::Game longer = game;
    for (const std::string& move : line.moves) {
      longer.make(*xiangqi::parse_move(move));
      if (longer.plies_since_occurrence() > longer.length() - game.length()) return true;
    }
    return false;
  });
}

}  // namespace

class Keeper::KeepingPlayer final : public Player {
 public:
  KeepingPlayer(Keeper& keeper, std::unique_ptr<Player> searcher, Settings settings, std::string engine)
      : keeper_(keeper), searcher_(std::move(searcher)), settings_(std::move(settings)), engine_(std::move(engine)) {}

  void configure(const Settings& settings) override { searcher_->configure(settings_ = settings); }
  void new_game() override { searcher_->new_game(); }

  Report search(const Referee& position, const Limits& limits, SearchControl& control,
                const Reporter& reporter) override {
    Report report = searcher_->search(position, limits, control, reporter);
    if (settings_.skill_level == Settings::full_strength) keeper_.keep(position, limits, report, engine_);
    return report;
  }

  int evaluate(const Referee& position) const override { return searcher_->evaluate(position); }
  Evaluation explain(const Referee& position) const override { return searcher_->explain(position); }
  std::optional<TablebaseStatus> tablebases() const override { return searcher_->tablebases(); }

  std::vector<BookMove> book_moves(const Referee& position) const override {
    const std::vector<BookMove> kept = keeper_.known_moves(position);
    return kept.empty() && !settings_.vault_file.empty() ? searcher_->book_moves(position) : kept;
  }

 private:
  Keeper& keeper_;
  std::unique_ptr<Player> searcher_;
  Settings settings_;
  std::string engine_;
};

Keeper::Keeper(const std::string& file, RepetitionRule rule)
    : notebook_(file, rule), saved_(encode_vault(notebook_.graph().sorted_contents())) {}

std::unique_ptr<Player> Keeper::wrap(std::unique_ptr<Player> searcher, const Settings& settings,
                                     const std::string& engine) {
  return std::make_unique<KeepingPlayer>(*this, std::move(searcher), settings, engine);
}

std::vector<BookMove> Keeper::known_moves(const Referee& position) {
  const std::lock_guard lock(mutex_);
  return book_moves_in(vault::Vault::from_bytes(saved_), xiangqi::game_of(position).position());
}

void Keeper::keep(const Referee& position, const Limits& limits, const Report& report, std::string_view engine) {
  using Scope = vault::Finding::Scope;
  const xiangqi::Game& game = xiangqi::game_of(position);
  if (report.lines.empty() || report.lines[0].depth == 0) return;
  if (rests_on_history(game, report)) {
    std::cerr << tr_error("warning: {}",
                          sentence("the result for {} is not kept, since it depends on the moves before", game.fen())) +
                     '\n';
    return;
  }
  const std::lock_guard lock(mutex_);
  vault::Graph& graph = notebook_.graph();
  Scope scope = limits.search_moves.empty() ? Scope::all : Scope::alone;
  for (const Line& line : report.lines) {
    vault::Entry entry = vault::make_entry(game.position(), *xiangqi::parse_move(line.moves[0]));
    entry.finding = vault::Finding::of_search(stored_score(line.score), report.nodes / report.lines.size(), scope,
                                              graph.engine_number(engine));
    graph.add(entry);
    if (scope == Scope::all) scope = Scope::rest;
  }
  is_unsaved_ = true;
  if (notebook_.is_due()) save();
}

void Keeper::finish() {
  const std::lock_guard lock(mutex_);
  if (is_unsaved_) save();
}

void Keeper::save() {
  saved_ = notebook_.save();
  is_unsaved_ = false;
}

}  // namespace yueqi::study

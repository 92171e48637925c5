#include "tools/study/outside_engine.h"

#include <algorithm>
#include <iostream>

#include "engine/base/files.h"
#include "engine/base/standard_streams.h"
#include "tools/console/language.h"
#include "tools/console/printable.h"
#include "tools/match/arguments.h"
#include "tools/study/outside_search.h"

namespace yueqi::study {
namespace {

constexpr int most_failures_in_a_row = 5;

void warn_of_engine(const Sentence& text) { std::cerr << with_controls_spelt(tr_error("warning: {}", text)) + '\n'; }

// The memory and the threads are for the other engine.
Settings modest(Settings settings) {
  settings.hash_megabytes = std::min(settings.hash_megabytes, Settings().hash_megabytes);
  settings.threads = 1;
  return settings;
}

}  // namespace

class OutsideEngine::Driver final : public Player {
 public:
  Driver(OutsideEngine& engine, const Settings& settings)
      : engine_(engine), config_(engine.config_), own_(yueqi::make_player({}, modest(settings))) {
    start(settings);
  }
  ~Driver() override {
    if (client_) client_->quit();
  }

  void configure(const Settings& settings) override {
    if (settings.elo) fail("`elo` is only for Yueqi's own search, not for --engine");
    own_->configure(modest(settings));
    if (settings.rules != settings_.rules) start(settings);
  }

  void new_game() override { is_new_game_ = true; }

  Report search(const Referee& position, const Limits& limits, SearchControl& control,
                const Reporter& reporter) override {
    // A crash may have nothing to do with the position. A hang has cost enough time already.
    for (bool may_retry = true;; may_retry = false) {
      try {
        if (!client_) start(settings_);
        if (std::exchange(is_new_game_, false)) client_->new_game();
        Report report = search_outside(*client_, position, limits, control, reporter);
        failures_ = 0;
        return report;
      } catch (const match::EngineFault& fault) {
        client_.reset();
        const Sentence what = sentence("engine {} {}, at {}", config_.name, fault, position.fen());
        if (may_retry && !control.stopped() && fault.ending() == match::Ending::crash) {
          warn_of_engine(sentence("{}; it is started again", what));
          continue;
        }
        if (++failures_ == most_failures_in_a_row) fail("{}; that is {} positions in a row", what, failures_);
        if (engine_.on_failure_ == OnFailure::lose_position) throw LostPosition(what);
        warn_of_engine(sentence("{}; Yueqi searches that position", what));
        return own_->search(position, limits, control, reporter);
      }
    }
  }

  int evaluate(const Referee& position) const override { return own_->evaluate(position); }
  Evaluation explain(const Referee& position) const override { return own_->explain(position); }
  std::vector<BookMove> book_moves(const Referee& position) const override { return own_->book_moves(position); }

 private:
  void start(const Settings& settings) {
    settings_ = settings;
    game_.rules = settings.rules;
    client_.reset();
    client_ = std::make_unique<match::EngineClient>(config_, context_);
    if (!engine_.names_protocol_ && config_.protocol == match::Protocol::uci &&
        client_->identity().has_option("UCI_Variant")) {
      config_.protocol = match::Protocol::uci_ranks10;
      return start(settings);
    }
    // An engine that plays from its book gives no score.
    const bool is_ucci = config_.protocol == match::Protocol::ucci;
    offer_option(*client_, is_ucci ? "usebook" : "OwnBook", "false");
    if (settings.threads != Settings().threads) offer_option(*client_, "Threads", std::to_string(settings.threads));
    if (settings.hash_megabytes > Settings().hash_megabytes)
      offer_option(*client_, is_ucci ? "hashsize" : "Hash", std::to_string(settings.hash_megabytes));

    const std::lock_guard lock(engine_.mutex_);
    if (std::exchange(engine_.has_met_, true)) return;
    const match::Identity& identity = client_->identity();
    if (engine_.name_.empty()) engine_.name_ = identity.name.empty() ? config_.name : identity.name;
    for (const std::string& doubt : doubts_about(config_, identity, {}, settings.rules))
      warn_of_engine(sentence("engine {} {}", config_.name, doubt));
  }

  OutsideEngine& engine_;
  match::EngineConfig config_;
  std::unique_ptr<Player> own_;
  Settings settings_;
  match::MatchConfig game_;
  match::MatchContext context_{game_, [] { return false; }};
  std::unique_ptr<match::EngineClient> client_;
  bool is_new_game_ = true;
  int failures_ = 0;
};

OutsideEngine::OutsideEngine(std::span<const std::string> words, OnFailure on_failure) : on_failure_(on_failure) {
  match::apply_engine_words(config_, words);
  if (config_.command.program.empty()) fail("--engine needs cmd=PROGRAM");
  if (config_.clock()) fail("--engine takes no clock: give nodes=, depth= or movetime= in place of tc=");
  names_protocol_ = std::ranges::any_of(words, [](const std::string& word) { return word.starts_with("proto="); });
  name_ = printable(config_.name);
  // It is checked as an engine of a match is, which needs a rival and a limit.
  match::EngineConfig limited = config_;
  limited.depth = 1;
  config_.name = match::checked({.engines = {limited, limited}}).engines[0].name;
}

std::unique_ptr<Player> OutsideEngine::make_player(const Variant& variant, const Settings& settings) {
  if (!variant.is_xiangqi()) fail("--engine is for xiangqi alone");
  return std::make_unique<Driver>(*this, settings);
}

std::string OutsideEngine::name() {
  const std::lock_guard lock(mutex_);
  return name_;
}

}  // namespace yueqi::study

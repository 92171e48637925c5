#pragma once

#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/api/engine.h"
#include "protocol/games/variant.h"
#include "protocol/session/background_job.h"
#include "protocol/session/dialects/dialect.h"
#include "protocol/session/output.h"

namespace yueqi {

// One conversation with a GUI or a person: lines in, calls to an Engine, lines out. Call it from one thread; searches
// run on another.
class Session {
 public:
  static constexpr std::size_t longest_line = 1 << 20;

  explicit Session(Output::Sink sink, bool ranks_from_one = false);

  // Carries out one line of input, and reports any error in it. Returns false after `quit`.
  bool handle(std::string_view line);
  // Finishes a bounded search, and stops any other.
  void end_of_input() { job_.finish(); }
  // Without threads, handle() searches. Its sink may show here the lines that wait, in order, so that they end the
  // search as they would with threads. False if the lines after this one do not concern it.
  bool foresee(std::string_view line);
  // From any thread, and from the sink: cuts short the search that is running and every later one.
  void abandon() { job_.abandon(); }

 private:
  // session.cpp
  bool dispatch(std::string_view line);
  template <typename Action>
  void reporting_errors(const Action& action);
  void complain(std::string_view reason) { output_.write_line(dialect_->error(reason)); }
  void shake_hands(std::shared_ptr<const Dialect> dialect);
  void set_option(std::string_view text);
  void report_tablebases();
  void name_tables_left_out(const Dialect& dialect);
  void apply_deferred_options();
  void set_variant(const Variant& variant);
  void set_position(Words words);
  PositionText read_position(Words words) const;
  std::vector<std::string> checked_moves(const std::vector<std::string>& moves, std::string_view list_name);

  // session_go.cpp
  void go(Words words);
  void start_search(GoRequest request);
  void start_perft(int depth);
  void start_bench(Words words);

  // session_queries.cpp
  bool answer_query(std::string_view command, Words arguments);
  void show_vault();
  void probe(Words words);

  bool shifts_ranks() const { return engine_.options().ranks_from_one && traits_of(engine_.variant()).is_standard; }

  Output output_;
  std::shared_ptr<const Dialect> dialect_ = make_uci_dialect();
  Engine engine_;
  std::vector<std::string> deferred_options_;  // those that came during a search
  std::set<std::string> named_tables_;         // left out; a running search owns this
  bool awaits_count_ = false;                  // of perft or bench
  BackgroundJob job_;                          // last, so that it stops before anything that it uses is destroyed
};

}  // namespace yueqi

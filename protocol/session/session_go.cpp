// The commands that start a job: `go`, with perft, and `bench`.
#include <cmath>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "protocol/games/bench.h"
#include "protocol/session/dialects/dialect.h"
#include "protocol/session/dialects/rank_shift.h"
#include "protocol/session/session.h"

namespace yueqi {

void Session::go(Words words) {
  GoRequest request = parse_go(words, engine_.seat_to_move() == 0, !engine_.options().use_milliseconds);
  for (const std::string& complaint : request.complaints) complain(complaint);
  if (request.perft) return start_perft(*request.perft);
  try {
    if (request.limits.depth != 0 || !dialect_->has_static_search()) return start_search(request);
    output_.write_line("info depth 0 score " + ucci_score({engine_.evaluate()}));
  } catch (const std::exception& error) {
    // A refused position has been reported already.
    if (engine_.has_position()) complain(error.what());
  }
  output_.write(dialect_->reply({}, {engine_.options(), request, {}}));
}

void Session::start_search(GoRequest request) {
  Limits& limits = request.limits;
  limits.search_moves = checked_moves(limits.search_moves, "searchmoves");
  limits.banned_moves = checked_moves(limits.banned_moves, "banmoves");
  Engine::Task task = engine_.prepare(limits);
  if (request.top_moves) task.limits.multi_pv = *request.top_moves;
  limits = task.limits;

  // The job works on copies, so that commands may change the session while it runs.
  struct Shared {
    std::shared_ptr<const Dialect> dialect;
    SearchContext context;
    bool shifts_ranks;
    Report result;
  };
  const auto shared =
      std::make_shared<Shared>(Shared{dialect_, {engine_.options(), request, task.position}, shifts_ranks(), {}});

  BackgroundJob::Plan plan{request.ponder, limits.infinite, limits.is_bounded(), {}, {}};
  plan.work = [this, shared, task = std::move(task)](SearchControl& control) {
    SearchContext& context = shared->context;
    const auto show = [&](const Report& report, bool last) {
      shared->result = shared->shifts_ranks ? shift_ranks_out(report) : report;
      if (!report.lines.empty()) output_.write(shared->dialect->progress(shared->result, context, last));
    };
    control.on_root_move = [this, shared](int depth, const std::string& move, int number) {
      output_.write(shared->dialect->current_move(depth, shared->shifts_ranks ? shift_ranks_out(move) : move, number));
    };
    try {
      const Reporter reporter = [&](const Report& report) { show(report, false); };
      const Report result = engine_.run(task, control, reporter);
      name_tables_left_out(*shared->dialect);
      show(result, true);
      if (result.lines.empty())
        context.game_is_over = task.referee->verdict().winner || task.referee->legal_moves().empty();
    } catch (const std::exception& error) {
      output_.write_line(shared->dialect->error(error.what()));
    }
  };
  plan.reply = [this, shared](bool draw_offered) {
    shared->context.request.draw_offered |= draw_offered;
    output_.write(shared->dialect->reply(shared->result, shared->context));
  };
  job_.start(std::move(plan));
}

void Session::start_perft(int depth) {
  constexpr int deepest = 64;
  if (depth > deepest) fail("perft goes at most {} plies deep", deepest);
  const std::shared_ptr<Referee> referee = engine_.referee()->clone();

  // Scripts pipe in further commands and expect them to wait for the count. One that would take minutes gives way to
  // them like a search, so that the engine stays within reach.
  constexpr double lines_worth_waiting_for = 2e10;
  const auto three_plies = static_cast<double>(referee->perft(std::min(depth, 3), SearchControl()));
  awaits_count_ = depth <= 12 && std::pow(three_plies, depth / 3.0) < lines_worth_waiting_for;

  BackgroundJob::Plan plan;
  plan.work = [this, referee, depth, dialect = dialect_, shift = shifts_ranks()](SearchControl& control) {
    const PositionText root{referee->fen(), {}};
    std::uint64_t total = depth == 0;
    for (const std::string& move : depth > 0 ? referee->legal_moves() : std::vector<std::string>()) {
      referee->set_position(root);
      referee->play(move);
      const std::uint64_t lines = referee->perft(depth - 1, control);
      if (control.stopped()) return output_.write_line(dialect->error("perft was stopped before its count was whole"));
      output_.write_line(formatted("{}: {}", shift ? shift_ranks_out(move) : move, lines));
      total += lines;
    }
    output_.write({"", formatted("Nodes searched: {}", total)});
  };
  plan.reply = [](bool /*draw_offered*/) {};
  job_.start(std::move(plan));
}

void Session::start_bench(Words words) {
  const BenchPlan bench_plan = parse_bench(words, [this] { return engine_.position(); });
  awaits_count_ = words.size() > 1 || bench_plan.limits.depth <= signature_depth;

  BackgroundJob::Plan plan;
  plan.work = [this, bench_plan, dialect = dialect_](SearchControl& control) {
    try {
      bench(bench_plan, control, [this](std::string line) { output_.write_line(std::move(line)); });
    } catch (const std::exception& error) {
      output_.write_line(dialect->error(error.what()));
    }
  };
  plan.reply = [](bool /*draw_offered*/) {};
  job_.start(std::move(plan));
}

}  // namespace yueqi

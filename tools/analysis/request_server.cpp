#include "tools/analysis/request_server.h"

#include <map>
#include <mutex>
#include <ostream>

#include "engine/base/text.h"
#include "tools/analysis/json_output.h"
#include "tools/analysis/ordered_work.h"
#include "tools/analysis/request.h"
#include "tools/console/console.h"
#include "tools/console/json.h"

namespace yueqi::terminal {
namespace {

class RequestServer {
 public:
  RequestServer(Analyser& analyser, std::ostream& out)
      : analyser_(analyser), out_(out), work_(analyser.workers(), OrderedWork::Order::any) {}
  RequestServer(const RequestServer&) = delete;
  RequestServer& operator=(const RequestServer&) = delete;
  // After a failure, the searches that are left must not hold up the end.
  ~RequestServer() {
    const std::lock_guard lock(mutex_);
    for (auto& [number, pending] : pending_) stop(pending);
  }

  void take(const std::string& line, int number) {
    if (is_skipped_line(line)) return;
    Request request;
    try {
      read(line, request);
    } catch (const Error& error) {
      const std::lock_guard lock(mutex_);
      return print(refused_row({number, request.id}, error.what()));
    }
    if (!request.cancel.empty()) return cancel(request.cancel);
    {
      const std::lock_guard lock(mutex_);
      pending_[number].id = request.id;
    }
    // It waits as its line, which is smaller than a list of moves.
    work_.add([this, line, number](int worker) {
      answer(line, number, worker);
      return OrderedWork::Delivery();
    });
  }

  void finish() { work_.finish(); }

 private:
  struct Pending {
    std::string id;
    bool has_begun = false;
    bool is_cancelled = false;
    SearchControl* control = nullptr;  // while it is searched
  };

  void read(const std::string& line, Request& request) const {
    request.question = analyser_.usual_question();
    if (trim(line).starts_with('{')) return read_request(line, request);
    ListedPosition listed;
    read_listed_position(line, listed);
    if (!listed.id.empty()) request.id = json_text(listed.id);
    request.question.position = std::move(listed.position);
  }

  static void stop(Pending& pending) {
    pending.is_cancelled = true;
    if (pending.control != nullptr) pending.control->stop();
  }

  // One that waits for a core is answered at once, and one that is over has been answered already.
  void cancel(const std::string& id) {
    const std::lock_guard lock(mutex_);
    int ahead = 0;
    for (auto entry = pending_.begin(); entry != pending_.end();) {
      auto& [number, pending] = *entry;
      if (pending.id == id) stop(pending);
      const bool is_dropped = ahead++ >= analyser_.workers() && pending.id == id && !pending.has_begun;
      if (is_dropped) print(refused_row({number, id, true}, ""));
      entry = is_dropped ? pending_.erase(entry) : std::next(entry);
    }
  }

  void answer(const std::string& line, int number, int worker) {
    std::unique_lock lock(mutex_);
    const auto entry = pending_.find(number);
    if (entry == pending_.end()) return;
    Pending& pending = entry->second;
    if (interrupted()) {
      print(refused_row({number, pending.id, true}, ""));
      pending_.erase(entry);
      return;
    }
    pending.has_begun = true;
    lock.unlock();

    std::optional<Analysis> analysis;
    std::string cause;
    try {
      Request request;
      read(line, request);
      analysis = analyser_.answer(
          request.question, worker,
          [&](Player& player, const Referee& at, const Limits& limits) { return search(pending, player, at, limits); });
    } catch (const Error& error) {
      cause = error.what();
    }
    lock.lock();
    const RowName name{number, pending.id, pending.is_cancelled || interrupted()};
    pending_.erase(entry);
    print(analysis ? answered_row(*analysis, name) : refused_row(name, cause));
  }

  Report search(Pending& pending, Player& player, const Referee& position, const Limits& limits) {
    SearchControl control;
    const auto set_control = [this, &pending](SearchControl* current) {
      const std::lock_guard lock(mutex_);
      pending.control = current;
      if (pending.is_cancelled) stop(pending);
    };
    const auto unset = [&](SearchControl*) { set_control(nullptr); };
    const std::unique_ptr<SearchControl, decltype(unset)> registered(&control, unset);
    set_control(&control);
    const InterruptWatch watch(control);
    return player.search(position, limits, control, {});
  }

  // Under the lock.
  void print(const std::string& row) {
    if (!(out_ << row << std::flush)) fail("cannot write to standard output");
  }

  Analyser& analyser_;
  std::ostream& out_;
  std::mutex mutex_;
  std::map<int, Pending> pending_;  // by the number of the line
  OrderedWork work_;                // last, so that its threads end first
};

}  // namespace

void serve_requests(Analyser& analyser, LineReader& lines, const std::string& first, int number, std::ostream& out) {
  RequestServer server(analyser, out);
  for (std::optional<std::string> line = first; line; line = lines.next()) {
    server.take(*line, number);
    number = number == INT32_MAX ? 1 : number + 1;
  }
  server.finish();
}

}  // namespace yueqi::terminal

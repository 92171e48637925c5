#include <algorithm>
#include <future>
#include <map>

#include "engine/base/text.h"
#include "tools/console/console.h"
#include "tools/console/language.h"
#include "tools/play/lan/lan_play.h"
#include "tools/play/lan/lan_table.h"
#include "tools/play/lan/peer.h"
#include "tools/play/seat_lists.h"
#include "tools/play/seat_tags.h"
#include "tools/play/thinker.h"
#include "vault/records/record_rules.h"

namespace yueqi::play {
namespace {

// A game from a LAN keeps its seats. In any other, guests take all but the host's and those that are given a level.
Seating hosted_seating(const LocalGame::Options& options, const Record& game, const Referee& referee) {
  using enum Occupant::Kind;
  Seating seating = saved_seating(game, referee, usual_level);
  const bool had_guests = !game.tag(guests_tag).empty();
  const std::vector<bool> engines = seats_with_levels(options.levels, referee);
  std::vector<bool> own = people_of(seating);
  if (!options.people.empty()) {
    own = parse_people(options.people, referee);
  } else if (!had_guests) {
    auto seat = std::ranges::find(own, true) - own.begin();
    if (seat == std::ssize(own)) seat = std::ranges::find(engines, false) - engines.begin();
    for (int other = 0; other < std::ssize(own); ++other) own[other] = other == seat;
  }
  for (int seat = 0; seat < std::ssize(seating); ++seat) {
    const bool gets_engine = engines[seat] || (had_guests && seating[seat].kind == engine);
    seating[seat].kind = own[seat] ? here : gets_engine ? engine : away;
  }
  if (std::ranges::none_of(seating, &Occupant::is_vacant)) fail("no seat is left for a guest");
  set_levels(seating, options.levels, referee);
  set_names(seating, options.names, referee);
  return seating;
}

// The engine's search for one position, on a thread of its own so that the links stay alive.
class Search {
 public:
  Search(Thinker& thinker, const LanTable& table)
      : revision_(table.revision()),
        game_(table.game().so_far()),
        line_(std::async(std::launch::async, [this, &thinker, level = table.engine_level().value_or(usual_level)] {
          return thinker.think(game_, level, control_);
        })) {}
  Search(const Search&) = delete;
  Search& operator=(const Search&) = delete;
  ~Search() { control_.stop(); }

  bool is_wanted(const LanTable& table) const { return table.engine_level() && table.revision() == revision_; }
  bool is_done() const { return line_.wait_for(Milliseconds(0)) == std::future_status::ready; }
  std::string move() { return line_.get().moves.front(); }

 private:
  int revision_;
  MoveHistory game_;
  SearchControl control_;
  std::future<Line> line_;  // last, since its end waits for the thread
};

class Host {
 public:
  Host(const PlayOptions& options, Seating seating, GameSession& session, Keyboard keyboard)
      : session_(session),
        keyboard_(keyboard),
        code_(options.code.empty() ? make_join_code() : options.code),
        lobby_(options.bind, options.host_port.value_or(usual_port), code_),
        thinker_(options.local.search, options.local.seed),
        game_(
            session, [this](const std::string& message) { from_own_end_.push_back(message); }, true),
        table_(session.move_history().so_far(), std::move(seating), language_of(Stream::output),
               [this](int end, const std::string& message) { send(end, message); }) {
    session.say(sentence("Listening on port {}. Join code: {}", lobby_.port(), code_), terminal::ink::bold);
    const std::string name = options.bind.empty() ? own_host_name() : options.bind;
    const std::string command =
        formatted("yueqi play --join {}:{} --code {}", name.find(':') == std::string::npos ? name : '[' + name + ']',
                  lobby_.port(), code_);
    invitation_ = session.as_line(table_.game().referee().seat_count() == 2 ? tr("The other player runs: {}", command)
                                                                            : tr("The others run: {}", command)) +
                  session.as_line(tr("`start` lets the engine play for those who are away."));
  }

  void run() {
    while (!game_.has_ended() && !interrupted()) {
      for (auto guest = guests_.begin(); guest != guests_.end();) hear((guest++)->first);
      admit_caller();
      let_engine_move();
      session_.screen().pin(table_.missing() > 0 ? invitation_ : "");
      serve_own_end();
      const bool was_ready = game_.is_ready();
      if (!serve_keyboard(game_, session_, keyboard_) && was_ready && is_deserted()) break;
    }
    for (auto& [end, guest] : guests_) guest.send("bye");
  }

 private:
  void send(int end, const std::string& message) {
    if (end == LanTable::host) return to_own_end_.push_back(message);
    guests_.at(end).send(message);
  }

  void serve_own_end() {
    for (const std::string& message : std::exchange(from_own_end_, {})) table_.receive(LanTable::host, message);
    for (const std::string& message : std::exchange(to_own_end_, {})) game_.receive(message);
  }

  void hear(int end) {
    try {
      for (int heard = 0; heard < Peer::most_at_once; ++heard) {
        const std::optional<std::string> message = guests_.at(end).receive();
        if (!message) return;
        if (*message == "bye") return dismiss(end, {});
        table_.receive(end, *message);
      }
    } catch (const Error& error) {
      dismiss(end, sentence_of(error));
    }
  }

  void dismiss(int end, const Sentence& cause) {
    guests_.erase(end);
    table_.dismiss(end, cause);
    last_cause_ = cause;
    dismissed_at_ = Peer::Clock::now();
  }

  // A caller may be a guest whose old link died without a word.
  void dismiss_silent_guests() {
    for (auto next = guests_.begin(); next != guests_.end();) {
      const auto& [end, guest] = *next++;
      try {
        guest.check_silence(std::chrono::seconds(4));
      } catch (const Error& error) {
        dismiss(int{end}, sentence_of(error));
      }
    }
  }

  void admit_caller() {
    const auto vet = [&](const Caller& caller) {
      dismiss_silent_guests();
      table_.seat_for(caller);
    };
    auto admitted =
        lobby_.admit(vet, [&](const Sentence& why) { session_.say(sentence("A caller was turned away: {}", why)); });
    if (!admitted) return;
    guests_.emplace(++last_end_, std::move(admitted->first));
    table_.admit(last_end_, admitted->second);
  }

  void let_engine_move() {
    if (search_ && !search_->is_wanted(table_)) search_.reset();
    if (search_ && search_->is_done()) {
      table_.play_for_engine(search_->move());
      search_.reset();
    }
    if (!search_ && table_.engine_level()) search_.emplace(thinker_, table_);
  }

  // A person can wait for the others to come back, but a script must end. Throws Error if the last of them was cut off.
  bool is_deserted() const {
    constexpr std::chrono::seconds patience{10};
    if (keyboard_.is_live || !guests_.empty() || !dismissed_at_ || !table_.has_started()) return false;
    if (table_.game().standing().over) return true;
    if (table_.missing() == 0) return false;
    if (last_cause_.empty()) return true;
    if (Peer::Clock::now() - *dismissed_at_ > patience) throw Error(last_cause_);
    return false;
  }

  GameSession& session_;
  Keyboard keyboard_;
  std::string code_;
  Lobby lobby_;
  std::string invitation_;
  Thinker thinker_;
  std::vector<std::string> from_own_end_;
  std::vector<std::string> to_own_end_;
  std::map<int, Peer> guests_;  // by their ends' numbers
  int last_end_ = LanTable::host;
  LanGame game_;
  LanTable table_;
  std::optional<Search> search_;
  Sentence last_cause_;
  std::optional<Peer::Clock::time_point> dismissed_at_;
};

}  // namespace

void host_game(const PlayOptions& options, const FoundGame& found, GameSession& session, Keyboard keyboard) {
  FoundGame hosted = found;
  vault::override_rules(hosted.record.rules, options.local.repetition, options.local.no_capture_ply_limit);
  Seating seating = hosted_seating(options.local, hosted.record, MoveHistory(hosted.record).referee());
  fix_board(session, keyboard);
  session.open(hosted);
  // A result that the rules did not give is set aside.
  session.move_history().take_back_to(session.move_history().step());
  Host(options, std::move(seating), session, keyboard).run();
}

}  // namespace yueqi::play

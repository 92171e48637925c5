#include <algorithm>
#include <ostream>
#include <utility>

#include "engine/base/error.h"
#include "engine/base/files.h"
#include "engine/base/output_file.h"
#include "engine/base/standard_streams.h"
#include "engine/base/text.h"
#include "tools/console/language.h"
#include "tools/display/rules_tag.h"
#include "tools/play/chinese_words.h"
#include "tools/play/game_session.h"
#include "vault/records/write.h"

namespace yueqi::play {
namespace {

bool extends(const Record& game, const Record& earlier) {
  const std::vector<std::string> moves = game.line().moves;
  const std::vector<std::string> before = earlier.line().moves;
  return game.rules == earlier.rules && std::ranges::mismatch(before, moves).in1 == before.end() &&
         (!is_over(earlier) || (earlier.result == game.result && before == moves));
}

Sentence description(const History& history, const std::string& name) {
  try {
    const FoundGame found = history.load(name);
    const Record& game = found.record;
    const Sentence state = !is_over(game)                          ? sentence("unfinished")
                           : game.result == vault::Result::unknown ? sentence("over")
                                                                   : untranslated(result_text(game.result));
    const auto referee = referee_at(game.variant(), {game.fen(), {}}, game.rules);
    std::vector<std::string> players(game.seat_count());
    for (int seat = 0; seat < game.seat_count(); ++seat)
      players[seat] = for_output(player_title(game.tag(terminal::seat_tag(referee->seat_name(seat)))));
    const Sentence text = plural(game.main_nodes().size(), "{1}, {0} move, {2}: {3}", "{1}, {0} moves, {2}: {3}",
                                 game_title(game.variant()), state, join(players, " - "));
    return found.warnings.empty() ? text : sentence("{}; `load` has a warning", text);
  } catch (const Error&) {
    return sentence("unreadable; `load` tells why");
  }
}

bool is_writable(const std::filesystem::path& path) {
  try {
    check_output(path_text(path), {});
    return true;
  } catch (const Error&) {
    return false;
  }
}

std::filesystem::file_time_type time_of(const History& history, std::string_view name) {
  std::error_code ignored;
  return history.contains(name) ? last_write_time(history.path_of(name), ignored) : std::filesystem::file_time_type();
}

}  // namespace

void GameSession::open(const FoundGame& found) {
  const Record& game = found.record;
  MoveHistory opened(game);
  Record notes = game.is_annotated() ? game.joined() : game.blank();
  // Writing back what was read in part would lose the rest.
  const std::string name = found.warnings.empty() ? found.name : "";
  const bool goes_on_in_file = History::is_automatic(name) && is_writable(history_.path_of(name));
  std::unique_ptr<FileLock> lock;
  if (goes_on_in_file && name == file_name_ && lock_) {
    lock = std::move(lock_);
  } else if (goes_on_in_file) {
    lock = std::make_unique<FileLock>(history_.path_of(name));
    if (history_.load(name).record.line().moves != opened.whole_line().moves)
      fail("another Yueqi has just changed {}; try again", quote(name));
  }
  if (is_unsaved_) close();
  lock_ = std::move(lock);
  notes_ = std::move(notes);
  opened_moves_ = opened.whole_line().moves;
  game_aside_.reset();
  move_history_ = std::move(opened);
  seat(Seating(move_history_.referee().seat_count()));
  picker_.drop();
  if (notes_.tag("Event").empty()) notes_.set_tag("Event", "Casual game");
  if (notes_.tag("Date").empty()) notes_.set_tag("Date", local_time("%Y.%m.%d"));
  file_name_ = goes_on_in_file ? name : "";
  own_name_ = name;
  own_time_ = time_of(history_, name);
  in_file_ = game;
  is_protected_ = !file_name_.empty();
  is_unsaved_ = false;
  tell_of_damage(found);
  out() << rules_line(game.variant(), game.rules);
}

void GameSession::write_own_file(const Record& game) {
  if (file_name_.empty()) file_name_ = history_.automatic_name();
  history_.create_folder();
  if (!lock_) lock_ = std::make_unique<FileLock>(history_.path_of(file_name_));
  history_.save(file_name_, game);
}

void GameSession::leave_file() {
  file_name_.clear();
  lock_.reset();
}

Record GameSession::saved() const {
  const std::vector<std::string> moves = game().played().moves;
  Record record = notes_.with_main_line(moves);
  tag_seating(record, move_history_.referee(), seating_);
  game().tag_ending(record);
  tag_rules(record);
  if (moves != opened_moves_ || record.result != notes_.result) {
    for (const char* outdated : {"PlyCount", "Termination", "Winner", "Places"}) record.set_tag(outdated, "");
  }
  return record;
}

void GameSession::save() {
  const Record game = saved();
  const bool has_resigner = std::ranges::any_of(seating_, [](const Occupant& one) { return one.is_out_at(0); });
  const bool is_blank = game.size() == 1 && !game.is_annotated() && !is_over(game) && !has_resigner &&
                        game.fen() == make_referee(game.variant())->fen();
  if (is_protected_ && !extends(game, in_file_)) leave_file();
  if (file_name_.empty() && is_blank) return;
  if (file_name_.empty()) is_protected_ = false;
  try {
    write_own_file(game);
    in_file_ = game;
    is_protected_ = is_protected_ || is_over(game);
    is_unsaved_ = false;
  } catch (const Error& error) {
    if (!std::exchange(is_unsaved_, true)) warn(sentence("the game is not being saved: {}", error));
  }
}

std::string GameSession::saved_name(std::string_view argument) const {
  if (!parse_integer(argument))
    return std::string(argument.substr(0, argument.size() - (argument.ends_with(".pgn") ? 4 : 0)));
  if (listed_.empty()) fail("a number stands for a game in the list; `list` shows it");
  return listed_[parse_in_range(argument, 1, static_cast<int>(listed_.size()), marked("the game's number")) - 1];
}

void GameSession::save_as(std::string_view argument) {
  if (argument.empty() && is_protected_ && !extends(saved(), in_file_)) leave_file();
  std::string name = argument.empty()          ? file_name_
                     : parse_integer(argument) ? std::string(argument)
                                               : saved_name(argument);
  if (argument.empty() || (!name.empty() && name == file_name_)) {
    write_own_file(saved());
    name = file_name_;
  } else {
    const std::filesystem::path path = history_.path_of(name);
    history_.create_folder();
    const FileLock lock(path);
    if (history_.contains(name) && (name != own_name_ || time_of(history_, name) != own_time_)) {
      fail("another game is called {}; choose a different name, or delete it first", quote(name));
    }
    if (history_.contains(name) && !is_writable(path)) fail("{} is read-only; choose a different name", quote(name));
    history_.save(name, saved());
    own_name_ = name;
    own_time_ = time_of(history_, name);
  }
  say(sentence("Saved as {}", path_text(history_.path_of(name))));
}

void GameSession::export_to(std::string_view file) const {
  std::error_code ignored;
  if (std::filesystem::exists(to_path(file), ignored)) fail("{} exists already", quote(file));
  std::vector<Sentence> warnings;
  write_file_atomically(to_path(file), in_format_of(std::string(file), saved(), warnings));
  for (const Sentence& warning : warnings) warn(warning);
  say(sentence("Wrote {}", file));
}

void GameSession::list(std::string_view argument) {
  constexpr std::size_t usual_count = 20;
  if (!argument.empty() && argument != "all") fail("write it as: list, or list all");
  listed_ = history_.names();
  const std::size_t count = listed_.size();
  if (argument.empty()) listed_.resize(std::min(count, usual_count));
  say(plural(count, "{} saved game in {}", "{} saved games in {}", path_text(history_.folder())), terminal::ink::faint);
  for (std::size_t at = 0; at < listed_.size(); ++at) {
    say(sentence("{:>3}  {}  {}", at + 1, terminal::padded(listed_[at], 22), description(history_, listed_[at])));
  }
  if (listed_.size() < count) say(sentence("`list all` shows the older ones."));
}

void GameSession::remove(std::string_view argument) {
  const std::string name = saved_name(argument);
  std::optional<FileLock> lock;
  if (history_.contains(name) && !(name == file_name_ && lock_)) lock.emplace(history_.path_of(name));
  history_.remove(name);
  if (name == file_name_) leave_file();
  say(sentence("Deleted {}", name));
}

void GameSession::close() {
  if (is_unsaved_) save();
  if (is_unsaved_) {
    say(sentence("The game could not be saved. Here it is as PGN:"), terminal::ink::warning);
    out() << with_controls_spelt(write_pgn(saved())) << std::flush;
  } else if (history_.contains(file_name_)) {
    say(sentence("The game is saved as {}", path_text(history_.path_of(file_name_))));
    if (!is_over(in_file_)) say(sentence("`yueqi play --resume` goes on with it."));
  }
  lock_.reset();
}

}  // namespace yueqi::play

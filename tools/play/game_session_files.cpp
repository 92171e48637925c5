#include <algorithm>
#include <ostream>
#include <utility>

#include "engine/base/error.h"
#include "engine/base/files.h"
#include "engine/base/output_file.h"
#include "engine/base/standard_streams.h"
#include "engine/base/text.h"
#include "tools/console/language.h"
#include "tools/console/rules_tag.h"
#include "tools/play/chinese_words.h"
#include "tools/play/game_session.h"
#include "tools/play/seats.h"

namespace yueqi::play {
namespace {

bool extends(const SavedGame& game, const SavedGame& earlier) {
  const std::vector<std::string>& moves = earlier.game.moves;
  return game.rules == earlier.rules && std::ranges::mismatch(moves, game.game.moves).in1 == moves.end() &&
         (!earlier.is_over() || (earlier.result == game.result && moves == game.game.moves));
}

Sentence description(const History& history, const std::string& name) {
  try {
    const SavedGame game = load_saved_game(history.path_of(name));
    const Sentence state = !game.is_over()      ? sentence("unfinished")
                           : game.result == "*" ? sentence("over")
                                                : untranslated(game.result);
    std::vector<std::string> players;
    for (const std::string& player : game.players) players.push_back(for_output(player_title(player)));
    const Sentence text = plural(game.game.moves.size(), "{1}, {0} move, {2}: {3}", "{1}, {0} moves, {2}: {3}",
                                 game_title(game.variant), state, join(players, " - "));
    return game.warnings.empty() ? text : sentence("{}; `load` has a warning", text);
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

void GameSession::open(const SavedGame& game, std::string_view name) {
  MoveHistory opened(game);
  // Writing back what was read in part would lose the rest.
  if (!game.warnings.empty()) name = {};
  const bool goes_on_in_file = History::is_automatic(name) && is_writable(history_.path_of(name));
  std::unique_ptr<FileLock> lock;
  if (goes_on_in_file && name == file_name_ && lock_) {
    lock = std::move(lock_);
  } else if (goes_on_in_file) {
    lock = std::make_unique<FileLock>(history_.path_of(name));
    if (load_saved_game(history_.path_of(name)).game.moves != game.game.moves)
      fail("another Yueqi has just changed {}; try again", quote(name));
  }
  if (is_unsaved_) close();
  lock_ = std::move(lock);
  source_ = game.source;
  notes_ = std::make_shared<NoteTree>(game.notes ? *game.notes : NoteTree());
  game_aside_.reset();
  move_history_ = std::move(opened);
  seat(std::vector<bool>(move_history_.referee().seat_count(), true), std::nullopt);
  date_ = !game.date.empty() ? game.date : local_time("%Y.%m.%d");
  file_name_ = goes_on_in_file ? name : "";
  own_name_ = name;
  own_time_ = time_of(history_, name);
  in_file_ = game;
  is_protected_ = !file_name_.empty();
  is_unsaved_ = false;
  tell_of_damage(game);
  out_ << rules_line(game.variant, game.rules);
}

void GameSession::write_own_file(const SavedGame& game) {
  if (file_name_.empty()) file_name_ = history_.automatic_name();
  history_.create_folder();
  if (!lock_) lock_ = std::make_unique<FileLock>(history_.path_of(file_name_));
  history_.save(file_name_, game);
}

void GameSession::leave_file() {
  file_name_.clear();
  lock_.reset();
}

SavedGame GameSession::saved() const {
  SavedGame game = this->game().saved();
  game.notes = notes_;
  game.date = date_;
  game.source = source_;
  for (const bool person : people_) {
    game.players.push_back(person ? "Person" : level_ ? formatted("Yueqi level {}", *level_) : "LAN peer");
  }
  game.people = people_text(people_, move_history_.referee());
  game.level = level_;
  return game;
}

void GameSession::save_automatically() {
  const SavedGame game = saved();
  const bool is_blank = game.game.moves.empty() && notes_->empty() && !game.is_over() &&
                        game.game.fen == make_referee(game.variant)->fen();
  if (is_protected_ && !extends(game, in_file_)) leave_file();
  if (file_name_.empty() && is_blank) return;
  if (file_name_.empty()) is_protected_ = false;
  try {
    write_own_file(game);
    in_file_ = game;
    is_protected_ = is_protected_ || game.is_over();
    is_unsaved_ = false;
  } catch (const Error& error) {
    if (!std::exchange(is_unsaved_, true)) warn(sentence("the game is not being saved: {}", error.what()));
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
  if (is_unsaved_) save_automatically();
  if (is_unsaved_) {
    say(sentence("The game could not be saved. Here it is as PGN:"), terminal::ink::warning);
    out_ << with_controls_spelt(to_pgn(saved())) << std::flush;
  } else if (history_.contains(file_name_)) {
    say(sentence("The game is saved as {}", path_text(history_.path_of(file_name_))));
    if (!in_file_.is_over()) say(sentence("`yueqi play --resume` goes on with it."));
  }
  lock_.reset();
}

}  // namespace yueqi::play

#include "vault/records/losses.h"

#include "engine/base/text.h"

namespace yueqi::vault {
namespace {

constexpr std::size_t most_named_losses = 40;

}  // namespace

void Losses::add(Kind kind, std::string_view name) {
  has_[static_cast<int>(kind)] = true;
  auto& names = names_[static_cast<int>(kind)];
  if (!name.empty() && names.size() <= most_named_losses && !names.contains(name)) names.emplace(name);
}

void Losses::add_tags(const Record& game, const std::function<bool(std::string_view)>& is_kept) {
  for (const auto& [name, value] : game.tags) {
    const bool says_something = value.find_first_not_of("?.-") != std::string::npos;
    if (says_something && !(is_kept && is_kept(name))) add(Kind::tags, name);
  }
}

void Losses::add_counters(const Record& game) {
  if (game.start().no_capture_plies != 0 || game.start().move_number != 1) add(Kind::counters);
}

void Losses::add_placing(const Record& game) {
  for (Record::NodeId id = 0; id < game.size(); ++id) {
    if (!game.notes(id).nags.empty() || !game.notes(id).preface.empty()) return add(Kind::placing);
  }
}

void Losses::add_all_but_moves(const Record& game) {
  add_tags(game);
  if (game.result != Result::unknown) add(Kind::result);
  for (Record::NodeId id = 0; id < game.size(); ++id) {
    const Record::Notes& notes = game.notes(id);
    if (game.node(id).nesting > 0) add(Kind::variations);
    if (!notes.comment.empty() || !notes.preface.empty()) add(Kind::comments);
    if (!notes.nags.empty()) add(Kind::marks);
  }
}

Sentence Losses::report() const {
  const auto named = [&](Kind kind) {
    const auto& names = names_[static_cast<int>(kind)];
    std::vector<std::string> words(names.begin(), names.end());
    if (words.size() > most_named_losses) words.back() = "...";
    return join(words, kind == Kind::characters ? " " : ", ");
  };
  const std::array<Sentence, kind_count> phrases{
      sentence("the moves"),
      sentence("the counters of the start position"),
      sentence("the result"),
      sentence("variations"),
      sentence("comments"),
      sentence("marks such as !?"),
      sentence("marks and comments before a move, which join the comment after it"),
      sentence("the tags {}", named(Kind::tags)),
      sentence("the ends of the tags {}, which are cut", named(Kind::tag_ends)),
      sentence("the characters {}, which are replaced", named(Kind::characters))};
  Sentence list;
  for (int kind = 0; kind < kind_count; ++kind) {
    if (has_[kind]) list = list.empty() ? phrases[kind] : sentence("{}; {}", list, phrases[kind]);
  }
  return list.empty() ? list : sentence("the format has no room for {}", list);
}

}  // namespace yueqi::vault

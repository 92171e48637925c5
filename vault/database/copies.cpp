#include "vault/database/copies.h"

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

#include "vault/database/aliases.h"
#include "vault/database/game_reader.h"

namespace yueqi::vault {
namespace {

// PGN's way to leave a tag open is "?", or "????.??.??".
bool says_nothing(std::string_view value) { return value.find_first_not_of("?.-* ") == std::string_view::npos; }

// The ways in which two games can agree, the most telling first.
enum class Likeness : std::uint8_t { red_and_date, black_and_date, players, length };
constexpr std::array likenesses{Likeness::red_and_date, Likeness::black_and_date, Likeness::players, Likeness::length};

// Games that agree in this way have the same mark. Empty for one that cannot agree so.
std::string likeness_mark(Likeness likeness, const Heading& heading, int plies) {
  if (likeness == Likeness::length) return plies >= long_game_plies ? "long" : "";
  if (likeness == Likeness::players) return heading.red + ' ' + heading.black;
  const std::string& name = likeness == Likeness::red_and_date ? heading.red : heading.black;
  return name.empty() || !heading.date ? "" : name + ' ' + std::to_string(heading.date.number);
}

struct Suspect {
  std::int64_t id;
  Heading heading;
  std::string line;
  int plies;
  Suspect* original = nullptr;  // a longer game, or an earlier one of the same length
  std::string mark;
};

std::vector<Suspect> read_suspects(const Database& database, const GameReader& games) {
  const Aliases aliases(database);
  std::vector<Suspect> suspects;
  games.visit("", [&](std::int64_t id, const StoredGame& game) {
    const Heading heading{.red = aliases.player_of(game.tag("Red")),
                          .black = aliases.player_of(game.tag("Black")),
                          .date = read_date(game.tag("Date"))};
    suspects.push_back({id, heading, game.line(), static_cast<int>(game.moves.size() / 2)});
  });
  return suspects;
}

bool may_be_cut_from(const Suspect& game, const Suspect& longer, Likeness likeness) {
  // A line from the usual start names no board, so one without moves is the beginning of any.
  const bool has_same_start = longer.line.size() - game.line.size() == std::size_t{2} * (longer.plies - game.plies);
  if (!has_same_start || likeness != Likeness::players) return has_same_start;
  // Two players may open many of their games alike.
  const Heading& heading = game.heading;
  const bool dates_differ = heading.date && longer.heading.date && heading.date.number != longer.heading.date.number;
  return !dates_differ && !(heading.red.empty() && heading.black.empty());
}

// In order of their moves, a game stands just before one that repeats or continues it, if any does.
void link_copies(std::vector<Suspect>& suspects, Likeness likeness) {
  std::vector<Suspect*> sorted;
  for (Suspect& game : suspects) {
    game.mark = likeness_mark(likeness, game.heading, game.plies);
    if (!game.mark.empty()) sorted.push_back(&game);
  }
  std::ranges::sort(sorted, [](const Suspect* a, const Suspect* b) {
    return std::tie(a->mark, a->line, b->id) < std::tie(b->mark, b->line, a->id);
  });
  for (std::size_t at = 1; at < sorted.size(); ++at) {
    Suspect& game = *sorted[at - 1];
    Suspect& next = *sorted[at];
    if (game.original != nullptr || game.mark != next.mark || !next.line.starts_with(game.line)) continue;
    if (game.line == next.line || may_be_cut_from(game, next, likeness)) game.original = &next;
  }
}

// Shortens the chain on its way, since thousands may stand in one.
const Suspect& first_of_group(Suspect& game) {
  Suspect* first = &game;
  while (first->original != nullptr) first = first->original;
  for (Suspect* link = &game; link != first;) link = std::exchange(link->original, first);
  return *first;
}

}  // namespace

bool has_all_of(const StoredGame& fuller, const StoredGame& other) {
  if (fuller.start != other.start || fuller.moves != other.moves || fuller.result != other.result) return false;
  if (!other.tree.empty() && other.tree != fuller.tree) return false;
  const auto telling_tags = [](const StoredGame& game) {
    auto tags = restore_tags(game.tags);
    std::erase_if(tags, [](const auto& tag) { return says_nothing(tag.second); });
    std::ranges::sort(tags);
    return tags;
  };
  const auto all = telling_tags(fuller);
  const auto some = telling_tags(other);
  return std::ranges::includes(all, some) && std::ranges::all_of(all, [&](const auto& tag) {
           const bool names_game = tag.first == "Red" || tag.first == "Black" || tag.first == "Date";
           return !names_game || std::ranges::binary_search(some, tag);
         });
}

bool are_likely_copies(const Heading& a, const Heading& b, int plies) {
  return std::ranges::any_of(likenesses, [&](Likeness likeness) {
    const std::string mark = likeness_mark(likeness, a, plies);
    return !mark.empty() && mark == likeness_mark(likeness, b, plies);
  });
}

void visit_likely_copies(const std::string& file, const std::function<void(std::span<const FoundGame>)>& visit) {
  naming_file(file, [&] {
    const Database database = open_collection(file);
    database.execute("BEGIN");
    GameReader games(database);
    std::vector<Suspect> suspects = read_suspects(database, games);
    for (const Likeness likeness : likenesses) link_copies(suspects, likeness);
    std::map<std::int64_t, std::vector<std::int64_t>> groups;
    for (Suspect& game : suspects) {
      if (game.original != nullptr) groups[first_of_group(game).id].push_back(game.id);
    }
    for (const auto& [first, others] : groups) {
      std::vector<FoundGame> group{games.load(first)};
      for (const std::int64_t id : others) group.push_back(games.load(id));
      visit(group);
    }
  });
}

}  // namespace yueqi::vault

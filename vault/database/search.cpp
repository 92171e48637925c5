#include "vault/database/search.h"

#include <algorithm>
#include <limits>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "vault/database/position_index.h"
#include "vault/database/schema.h"

namespace yueqi::vault {
namespace {

// Up to here it is quicker to sort the games that have a position than to walk through all in order.
constexpr std::size_t most_sorted = 2000;
// Games read at a time: first a page, since that may be all that is wanted.
constexpr std::size_t first_helping = 21;
constexpr std::size_t later_helping = 512;

// A key has only letters, digits and other scripts, so it can stand between quotes.
std::string contains(std::string_view column, std::string_view name) {
  const std::string key = search_key(name);
  if (key.empty()) fail("the name {} has no letter or digit", quote(name));
  return formatted("instr({}, '{}')", column, key);
}

std::string one_of(std::string_view column, std::span<const std::int64_t> numbers) {
  std::string list;
  for (const std::int64_t number : numbers) list += (list.empty() ? "" : ",") + std::to_string(number);
  return formatted("{} IN ({})", column, list);
}

std::string has_result(Result result) { return formatted("result = {}", static_cast<int>(result)); }

std::string plays_as(Side side, const GameQuery& query) {
  constexpr std::array columns{"red_key", "black_key"};
  std::string sql = contains(columns[index(side)], query.players[0]);
  if (query.players.size() > 1) sql += " AND " + contains(columns[index(~side)], query.players[1]);
  if (query.fortune == GameQuery::Fortune::any) return sql;
  const bool red_wins = (side == Side::red) == (query.fortune == GameQuery::Fortune::won);
  return has_result(red_wins ? Result::red_wins : Result::black_wins) + " AND " + sql;
}

std::vector<std::int64_t> openings_named(std::string_view name) {
  const std::string key = search_key(name);
  std::vector<std::int64_t> numbers;
  for (const Opening& opening : openings()) {
    const auto has_key = [&](std::string_view full) { return search_key(full).find(key) != std::string::npos; };
    if (has_key(opening.english) || has_key(opening.simplified)) numbers.push_back(opening.number);
  }
  if (key.empty() || numbers.empty()) fail("no opening is called {}; `yueqi games openings` lists them", quote(name));
  return numbers;
}

// All but the position, each after an AND.
std::string conditions_of(const GameQuery& query) {
  if (query.players.size() > 2) fail("a game has only two players");
  std::string sql;
  const auto add = [&](const std::string& condition) { sql += " AND " + condition; };
  if (query.until) {
    // GameDate::latest(), where the last day of a month needs no care.
    add(formatted("age < 0 AND CASE WHEN age % 10000 = 0 THEN 1231 WHEN age % 100 = 0 THEN 31 ELSE 0 END - age <= {}",
                  query.until.latest()));
  }
  if (query.since) add(formatted("age <= {}", -query.since.earliest()));
  if (query.result) add(has_result(*query.result));
  if (query.opening) add(one_of("opening", openings_named(*query.opening)));
  if (!query.ids.empty()) add(one_of("id", query.ids));
  if (query.red) add(contains("red_key", *query.red));
  if (query.black) add(contains("black_key", *query.black));
  if (!query.players.empty()) add(formatted("({} OR {})", plays_as(Side::red, query), plays_as(Side::black, query)));
  if (query.event) add(contains("event_key", *query.event));
  return sql;
}

std::optional<FoundGame::Occurrence> first_occurrence(const Record& record, const PositionHash& wanted) {
  Position position = record.start().position;
  PositionHash hash(position);
  for (const Record::Node* node = &record.node(Record::root);;) {
    if (hash.plain() == wanted.plain()) return {{node->ply, false}};
    if (hash.plain() == wanted.in_mirror()) return {{node->ply, true}};
    if (node->next == Record::root) return std::nullopt;
    node = &record.node(node->next);
    hash.update(position, node->move);
    position.make(node->move);
  }
}

class Search {
 public:
  Search(const std::string& file, const GameQuery& query, std::string conditions)
      : database_(open_collection(file)),
        game_(database_, formatted("SELECT {}, opening FROM games WHERE id = ?", stored_columns)),
        age_(query.until ? -query.until.latest() : std::numeric_limits<int>::min()) {
    bool are_few = !query.ids.empty();
    if (query.position) {
      wanted_.emplace(*query.position);
      const std::int64_t last_id = last_game_id(database_);
      if (last_id > std::numeric_limits<int>::max())
        fail("game {} is damaged: {}", last_id, sentence("a number is too long"));
      const auto ids = PositionIndex(database_).candidates(*query.position, last_id);
      if (ids.size() <= most_sorted) {
        conditions += " AND " + one_of("id", ids);
        are_few = true;
      } else {
        is_candidate_.resize(ids.back() + 1);
        for (const std::int64_t id : ids) is_candidate_[id] = true;
      }
    }
    const auto select = [&](std::string_view start) {
      return formatted("SELECT age, id FROM games {} WHERE {} {} ORDER BY age, id",
                       are_few ? "NOT INDEXED" : "INDEXED BY headings", start, conditions);
    };
    // Given (age, id) > (?, ?), SQLite seeks by age alone, and would pass over a day's games again for every helping.
    same_day_.emplace(database_, select("age = ? AND id > ?"));
    earlier_days_.emplace(database_, select("age > ?"));
  }

  // Fewer only at the end.
  std::vector<FoundGame> next(std::size_t count) {
    std::vector<FoundGame> games;
    take(restart(*same_day_, age_, id_), count, games);
    take(restart(*earlier_days_, age_), count, games);
    return games;
  }

 private:
  void take(SQLite::Statement& headings, std::size_t count, std::vector<FoundGame>& games) {
    while (games.size() < count && headings.executeStep()) {
      id_ = headings.getColumn(1).getInt64();
      if (!is_candidate_.empty() && (id_ < 0 || id_ >= std::ssize(is_candidate_) || !is_candidate_[id_])) continue;
      age_ = headings.getColumn(0).getInt64();
      FoundGame game = load();
      if (wanted_) game.occurrence = first_occurrence(game.record, *wanted_);
      if (!wanted_ || game.occurrence) games.push_back(std::move(game));
    }
    headings.reset();
    game_.reset();
  }

  FoundGame load() {
    if (!restart(game_, id_).executeStep()) fail("game {} is damaged: {}", id_, sentence("only the index has it"));
    const auto opening = std::ranges::find(openings(), game_.getColumn(5).getInt64(), &Opening::number);
    try {
      return {id_,
              restore(stored_game(game_)),
              {static_cast<int>(-age_)},
              opening != openings().end() ? &*opening : nullptr};
    } catch (const Error& error) {
      fail("game {} is damaged: {}", id_, sentence_of(error));
    }
  }

  Database database_;
  SQLite::Statement game_;
  std::optional<SQLite::Statement> same_day_;
  std::optional<SQLite::Statement> earlier_days_;
  std::optional<PositionHash> wanted_;
  std::vector<bool> is_candidate_;  // by id; empty if the statement tests that, or nothing needs to
  std::int64_t age_;                // of the last game read
  std::int64_t id_ = 0;
};

// Runs `read`, and puts the file's name before any fault.
template <typename Reader>
auto naming_file(const std::string& file, const Reader& read) try {
  try {
    return read();
  } catch (const SQLite::Exception& fault) {
    fail_from(fault);
  }
} catch (const Error& error) {
  fail("{}: {}", file, sentence_of(error));
}

}  // namespace

void search_games(const std::string& file, const GameQuery& query, const std::function<bool(const FoundGame&)>& visit) {
  const std::string conditions = conditions_of(query);
  std::optional<Search> search;
  for (std::size_t count = first_helping;; count = later_helping) {
    const std::vector<FoundGame> games = naming_file(file, [&] {
      if (!search) search.emplace(file, query, conditions);
      return search->next(count);
    });
    if (!std::ranges::all_of(games, visit) || games.size() < count) return;
  }
}

std::int64_t count_games(const std::string& file, const GameQuery& query) {
  if (query.position) {
    std::int64_t count = 0;
    search_games(file, query, [&](const FoundGame&) { return ++count > 0; });
    return count;
  }
  const std::string conditions = conditions_of(query);
  return naming_file(file, [&] {
    return open_collection(file).execAndGet("SELECT count(*) FROM games WHERE true" + conditions).getInt64();
  });
}

}  // namespace yueqi::vault

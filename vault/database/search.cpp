#include "vault/database/search.h"

#include <algorithm>
#include <limits>

#include "engine/base/error.h"
#include "vault/database/conditions.h"
#include "vault/database/ecco.h"
#include "vault/database/game_reader.h"
#include "vault/database/position_index.h"

namespace yueqi::vault {
namespace {

// Up to here it is quicker to sort the games that have a position than to walk through all in order.
constexpr std::size_t most_sorted = 2000;
// Games read at a time: first a page, since that may be all that is wanted.
constexpr std::size_t first_helping = 21;
constexpr std::size_t later_helping = 512;

bool tests_moves(const GameQuery& query) { return query.material || read_ecco_range(query.opening.value_or("")); }

// In order, the games that meet the conditions and have the query's material and ECCO code. It reads the table from end
// to end, which is several times as fast as reading it by date.
std::vector<std::int64_t> sift(const Database& database, const GameQuery& query, const std::string& conditions) {
  const std::optional<EccoRange> codes = read_ecco_range(query.opening.value_or(""));
  std::vector<std::int64_t> ids;
  GameReader(database).visit(conditions, [&](std::int64_t id, const StoredGame& game) {
    const Position start = game.start_position();
    const std::vector<Move> moves = game.main_line(query.material ? Record::max_plies : ecco_plies);
    if (query.material && !query.material->first_ply(start, moves)) return;
    if (!codes || codes->holds(ecco_of(game.tag("ECCO"), start, moves))) ids.push_back(id);
  });
  return ids;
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
  Search(const std::string& file, const GameQuery& query)
      : database_(open_collection(file)),
        material_(query.material),
        age_(query.until ? -query.until.latest() : std::numeric_limits<int>::min()) {
    std::string conditions = conditions_of(query, database_);
    bool are_few = !query.ids.empty();
    const std::int64_t last_id = last_game_id(database_);
    if (last_id > std::numeric_limits<int>::max())
      fail("game {} is damaged: {}", last_id, sentence("a number is too long"));
    const auto keep_only = [&](const std::vector<std::int64_t>& ids) {
      if (ids.size() <= most_sorted) {
        conditions += " AND " + one_of("id", ids);
        are_few = true;
        return;
      }
      is_candidate_.assign(std::clamp<std::int64_t>(ids.back(), 0, last_id) + 1, false);
      for (const std::int64_t id : ids) {
        if (id >= 0 && id <= last_id) is_candidate_[id] = true;
      }
    };
    if (query.position) {
      wanted_.emplace(*query.position);
      keep_only(PositionIndex(database_).candidates(*query.position, last_id));
    }
    if (tests_moves(query)) keep_only(sift(database_, query, conditions));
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
      FoundGame game = games_.load(id_);
      if (wanted_) {
        game.occurrence = first_occurrence(game.record, *wanted_);
      } else if (material_) {
        game.occurrence = {material_->first_ply(game.record.start().position, game.record.main_line()).value_or(0)};
      }
      if (!wanted_ || game.occurrence) games.push_back(std::move(game));
    }
    headings.reset();
  }

  Database database_;
  GameReader games_{database_};
  std::optional<Material> material_;
  std::optional<SQLite::Statement> same_day_;
  std::optional<SQLite::Statement> earlier_days_;
  std::optional<PositionHash> wanted_;
  std::vector<bool> is_candidate_;  // by id; empty if the statement tests that, or nothing needs to
  std::int64_t age_;                // of the last game read
  std::int64_t id_ = 0;
};

}  // namespace

void search_games(const std::string& file, const GameQuery& query, const std::function<bool(const FoundGame&)>& visit) {
  check_query(query);
  std::optional<Search> search;
  for (std::size_t count = first_helping;; count = later_helping) {
    const std::vector<FoundGame> games = naming_file(file, [&] {
      if (!search) search.emplace(file, query);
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
  check_query(query);
  return naming_file(file, [&] {
    Database database = open_collection(file);
    const std::string conditions = conditions_of(query, database);
    if (tests_moves(query)) return static_cast<std::int64_t>(sift(database, query, conditions).size());
    return database.execAndGet("SELECT count(*) FROM games WHERE true" + conditions).getInt64();
  });
}

}  // namespace yueqi::vault

#include "tools/collection/games_search.h"

#include <algorithm>
#include <ostream>

#include "engine/base/standard_streams.h"
#include "engine/base/text.h"
#include "tools/console/json.h"
#include "tools/console/language.h"
#include "tools/console/printable.h"
#include "vault/database/copies.h"
#include "vault/database/ecco.h"
#include "vault/records/write.h"

namespace yueqi::vault {
namespace {

bool is_among(std::string_view word, std::string_view list) {
  const auto words = split_words(list);
  return std::ranges::find(words, word) != words.end();
}

void read_result_option(const std::string& text, GameQuery& query) {
  const std::string word = lower_case(trim(text));
  const bool won = is_among(word, "win won w 胜 勝");
  if (won || is_among(word, "loss lost l 负 負")) {
    if (query.players.empty()) fail("--result {} needs --player; for a colour, give 1-0 or 0-1", word);
    query.fortune = won ? GameQuery::Fortune::won : GameQuery::Fortune::lost;
    return;
  }
  query.result = word == "red" ? Result::red_wins : word == "black" ? Result::black_wins : parse_result(word);
  if (!query.result) fail("the result {} is not one of 1-0, 0-1, draw, *, win, loss", quote(text));
}

std::string_view event_of(const Record& record) {
  return record.tag("Event").empty() ? record.tag("Title") : record.tag("Event");
}

std::string_view opening_name(const FoundGame& game) {
  return game.opening != nullptr ? game.opening->name(language_of(Stream::output)) : "";
}

std::string game_row(const FoundGame& game) {
  const Record& record = game.record;
  return formatted("{}\t{}\t{}\t{}\t{}\t{}\t{}\t{}\n", game.id, game.date.text(), printable(record.tag("Red")),
                   printable(record.tag("Black")), result_text(record.result), record.main_nodes().size(),
                   opening_name(game), printable(event_of(record)));
}

// Two lines, since names of openings and events are long.
std::string game_entry(const FoundGame& game) {
  const Record& record = game.record;
  const auto player = [&](std::string_view tag) { return record.tag(tag).empty() ? "?" : printable(record.tag(tag)); };
  Sentence length = plural(record.main_nodes().size(), "{} ply", "{} plies");
  if (const auto& found = game.occurrence) {
    length = found->is_mirrored ? sentence("{}; the mirror image after ply {}", length, found->ply)
                                : sentence("{}; the position after ply {}", length, found->ply);
  }
  std::string about(opening_name(game));
  if (!event_of(record).empty()) about += (about.empty() ? "" : " | ") + printable(event_of(record));
  return formatted("{:>6}  {:<10}  {}  {}  {}  ({})\n", game.id, game.date.text(), player("Red"),
                   result_text(record.result), player("Black"), for_output(length)) +
         (about.empty() ? "" : "        " + about + '\n');
}

Json game_json(const FoundGame& game, Notation notation) {
  const Record& record = game.record;
  const xiangqi::Fen& start = record.start();
  const std::vector<Move> moves = record.main_line();
  Json json{{"version", json_version},
            {"id", game.id},
            {"red", null_if_empty(record.tag("Red"))},
            {"black", null_if_empty(record.tag("Black"))},
            {"event", null_if_empty(event_of(record))},
            {"date", null_if_empty(game.date.text())},
            {"result", result_text(record.result)},
            {"opening", null_if_empty(game.opening != nullptr ? game.opening->english : "")},
            {"ecco", null_if_empty(ecco_of(record.tag("ECCO"), start.position, moves))},
            {"plies", moves.size()}};
  if (game.occurrence) {
    json["ply"] = game.occurrence->ply;
    json["mirrored"] = game.occurrence->is_mirrored;
  }
  json["fen"] = to_fen(start.position, start.no_capture_plies, start.move_number);
  json["moves"] = write_line(start.position, moves, notation);
  json["tags"] = Json::object();
  for (const auto& [name, value] : record.tags) json["tags"][name] = value;
  return json;
}

bool is_cut_short(const FoundGame& game, std::span<const FoundGame> group) {
  return game.record.main_nodes().size() < group[0].record.main_nodes().size();
}

std::string copies_json(std::span<const FoundGame> group) {
  Json json{{"version", json_version}, {"ids", Json::array()}, {"games", Json::array()}};
  for (const FoundGame& game : group) {
    json["ids"].push_back(game.id);
    json["games"].push_back(game_json(game, Notation::iccs));
    json["games"].back()["truncated"] = is_cut_short(game, group);
  }
  return json_text(json) + '\n';
}

std::string copies_rows(std::span<const FoundGame> group) {
  std::string rows = game_row(group[0]);
  for (const FoundGame& game : group.subspan(1)) {
    rows += game_row(game);
    rows.back() = '\t';
    rows += is_cut_short(game, group) ? tr("game {} cut short", group[0].id) : tr("the moves of game {}", group[0].id);
    rows += '\n';
  }
  return rows;
}

using GamePrinter = std::function<std::string(const FoundGame&)>;

GamePrinter printer_for(const std::string& format, Notation notation, bool to_terminal) {
  if (format == "list") return to_terminal ? game_entry : game_row;
  if (format == "json") return [=](const FoundGame& game) { return json_text(game_json(game, notation)) + '\n'; };
  if (format == "moves") return [=](const FoundGame& game) { return write_move_list(game.record, notation) + '\n'; };
  if (format != "pgn") fail("the format {} is not one of list, pgn, moves, json", quote(format));
  return [=](const FoundGame& game) { return with_controls_spelt(write_pgn(game.record, notation)); };
}

}  // namespace

GameQuery query_of(const GamesSearch& search, Notation notation) {
  GameQuery query = search.query;
  if (!search.line.fen.empty() && trim(join(search.line.fen)).empty()) fail("--fen is empty");
  if (!search.line.empty()) query.position = search.line.read(notation).final_game().position();
  if (search.result) read_result_option(*search.result, query);
  if (search.material) query.material.emplace(*search.material);
  if (search.since) query.since = parse_date(*search.since);
  if (search.until) query.until = parse_date(*search.until);
  if (query.until && query.since.earliest() > query.until.latest()) fail("--since is later than --until");
  return query;
}

void print_games(const GamesSearch& search, std::ostream& stream, std::ostream& remarks) {
  const std::string format = search.format.empty() ? "list" : lower_case(search.format);
  const Notation notation = parse_notation(search.notation);
  const GamePrinter print = printer_for(format, notation, search.to_terminal);
  const GameQuery query = query_of(search, notation);
  if (search.only_count) {
    stream << count_games(search.file, query) << '\n';
    return;
  }

  const bool is_paged = search.page || (search.to_terminal && format == "list");
  const std::int64_t limit = search.limit.value_or(is_paged ? GamesSearch::page_games : 0);
  const std::int64_t page = search.page.value_or(1);
  const std::int64_t first = (page - 1) * limit;
  std::int64_t seen = 0;
  search_games(search.file, query, [&](const FoundGame& game) {
    if (++seen <= first) return true;
    if (limit > 0 && seen > first + limit) return false;
    stream << (format == "pgn" && seen > first + 1 ? "\n" : "") << print(game);
    if (seen == first + GamesSearch::page_games) stream.flush();
    // Only a terminal is told whether there are more.
    return stream.good() && (search.to_terminal || seen != first + limit);
  });
  if (!search.to_terminal) return;
  stream.flush();
  if (seen == 0) {
    remarks << tr_error("No game matches.") << '\n';
  } else if (seen <= first) {
    remarks << tr_error("The last page is page {}.", (seen - 1) / limit + 1) << '\n';
  } else if (limit > 0 && seen > first + limit) {
    remarks << tr_error("There are more: --page {} shows the next, and --limit 0 all.", page + 1) << '\n';
  }
}

void print_duplicates(const std::string& file, bool as_json, std::ostream& stream) {
  // Printed at the end, so that a slow reader does not hold the file.
  std::string text;
  visit_likely_copies(file, [&](std::span<const FoundGame> group) {
    text += as_json ? copies_json(group) : (text.empty() ? "" : "\n") + copies_rows(group);
  });
  stream << text;
}

void print_openings(std::ostream& stream) {
  for (const Opening& opening : openings()) {
    std::array names{opening.english, opening.simplified, opening.traditional};
    std::swap(names[0], *std::ranges::find(names, opening.name(language_of(Stream::output))));
    stream << join(names, "\t") << '\n';
  }
}

}  // namespace yueqi::vault

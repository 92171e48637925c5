// A report as JSON, and as a page.
#include "engine/base/text.h"
#include "engine/base/version.h"
#include "engine/xiangqi/board/move_text.h"
#include "tools/collection/games_report.h"
#include "tools/console/json.h"
#include "tools/console/language.h"
#include "tools/page/web_page.h"

namespace yueqi::embedded {
std::string_view report_body();
std::string_view report_style();
std::string_view report_script();
}  // namespace yueqi::embedded

namespace yueqi::vault {
namespace {

void add_tally(Json& json, const Tally& tally) {
  json["games"] = tally.games;
  json["wins"] = tally.wins;
  json["draws"] = tally.draws;
  json["losses"] = tally.losses;
  json["score"] = tally.decided() > 0 ? Json(to_hundredths(100 * tally.score())) : Json();
  json["first"] = null_if_empty(tally.first.text());
  json["last"] = null_if_empty(tally.last.text());
  json["latest_id"] = tally.games > 0 ? Json(tally.latest_id) : Json();
}

// The moves after a node. `describe` adds what is said of each.
Json tree_json(const OpeningNode& parent, const Position& position, Notation notation,
               void (*describe)(Json&, const OpeningNode&)) {
  Json moves = Json::array();
  for (const OpeningNode& node : parent.next) {
    Json& json = moves.emplace_back(Json::object());
    // Growing an ordered object copies all that it holds.
    json.get_ref<Json::object_t&>().reserve(12);
    json["move"] = to_text(node.move);
    json["text"] = write_move(position, node.move, notation);
    describe(json, node);
    Position after = position;
    after.make(node.move);
    json["children"] = tree_json(node, after, notation, describe);
  }
  return moves;
}

Json line_json(std::span<const Move> line, Notation notation) {
  return {{"moves", write_line(standard_start().position, line, Notation::iccs)},
          {"text", write_line(standard_start().position, line, notation)}};
}

Json habits_json(std::span<const Habit> habits, Notation notation, bool are_changes) {
  Json list = Json::array();
  for (const Habit& habit : habits) {
    Json& json = list.emplace_back(line_json(habit.line, notation));
    add_tally(json, habit.tally);
    if (!are_changes) continue;
    json["recent"] = {{"games", habit.recent}, {"of", habit.recent_chances}};
    json["earlier"] = {{"games", habit.earlier}, {"of", habit.earlier_chances}};
  }
  return list;
}

Json encounters_json(std::span<const Encounter> encounters, Notation notation) {
  Json list = Json::array();
  for (const Encounter& met : encounters) {
    Json& json = list.emplace_back(line_json(met.line, notation));
    add_tally(json, met.tally);
    json["eval"] = met.eval ? Json(*met.eval) : Json();
    json["answer"] = met.answer ? Json(to_text(*met.answer)) : Json();
    json["note"] = null_if_empty(met.note);
  }
  return list;
}

Json colour_json(const ColourReport& colour, Notation notation) {
  Json json;
  add_tally(json, colour.tree.root.tally);
  json["named"] = Json::array();
  for (const auto& [opening, tally] : named_openings(colour.tree)) {
    add_tally(json["named"].emplace_back(Json{{"opening", opening->english}}), tally);
  }
  json["worst"] = habits_json(colour.worst, notation, false);
  json["lately"] = null_if_empty(colour.tree.lately.text());
  json["taken_up"] = habits_json(colour.taken_up, notation, true);
  json["dropped"] = habits_json(colour.dropped, notation, true);
  if (colour.against) {
    json["against"] = {{"meets", encounters_json(colour.against->meets, notation)},
                       {"leaves", encounters_json(colour.against->leaves, notation)},
                       {"refuted", encounters_json(colour.against->refuted, notation)}};
  }
  json["openings"] =
      tree_json(colour.tree.root, standard_start().position, notation, [](Json& move, const OpeningNode& node) {
        add_tally(move, node.tally);
        move["opening"] = null_if_empty(node.opening != nullptr ? node.opening->english : "");
      });
  return json;
}

Json colour_data(const ColourReport& colour, Notation notation) {
  const OpeningTree& tree = colour.tree;
  Json json{{"word", lower_case(name_of(tree.side))},
            {"title", colour_title(tree.side)},
            {"summary", tally_text(tree.root.tally)},
            {"fen", xiangqi::start_fen},
            {"named", Json::array()},
            {"sections", Json::array()}};
  for (const auto& [opening, tally] : named_openings(tree)) {
    json["named"].push_back({{"name", opening->name(language_of(Stream::output))}, {"remark", tally_text(tally)}});
  }
  for (const ReportSection& section : sections_of(colour, notation)) {
    Json entries = Json::array();
    for (const auto& [line, remark] : section.entries)
      entries.emplace_back(line_json(line, notation))["remark"] = remark;
    json["sections"].push_back({{"title", section.title}, {"entries", std::move(entries)}});
  }
  json["children"] = tree_json(tree.root, standard_start().position, notation, [](Json& move, const OpeningNode& node) {
    const Tally& tally = node.tally;
    move["tally"] = formatted("{} {} {} {} {} {}", tally.games, tally.wins, tally.draws, tally.losses, tally.latest_id,
                              tally.last.text());
    if (node.opening != nullptr) move["opening"] = node.opening->name(language_of(Stream::output));
  });
  return json;
}

}  // namespace

std::string report_json(const PlayerReport& report) {
  Json json{{"version", json_version},
            {"player", report.name},
            {"games", report.player.games},
            {"copies", report.player.copies}};
  for (const Spelling& spelling : report.player.spellings) json["spellings"].push_back(spelling.name);
  for (const char* side : {"red", "black"}) json[side] = nullptr;
  for (const ColourReport& colour : report.colours) {
    json[lower_case(name_of(colour.tree.side))] = colour_json(colour, report.notation);
  }
  return json_text(json);
}

std::string report_page(const PlayerReport& report) {
  Json data{
      {"version", 1},
      {"title", report_title(report)},
      {"spellings", spellings_text(report)},
      {"words",
       {{"tree", tr("Moves played")},
        {"named", tr("Openings by name")},
        {"above", tr("The move above")},
        {"below", tr("The move below")},
        {"none", tr("None")},
        {"latest", tr("The latest is game {} of the collection.", "@")},
        {"credit", tr("Reported by Yueqi {}. Each row has the games, the player's wins, draws and losses, the score "
                      "and the latest date. The player's own moves are bold.",
                      version())}}}};
  for (const auto& [key, text] : page::common_words(report.notation)) data["words"][key] = text;
  for (const ColourReport& colour : report.colours) data["colours"].push_back(colour_data(colour, report.notation));
  return page::html_of({"games report", tr("Opening report"), embedded::report_style(), embedded::report_body(),
                        std::string(embedded::report_script()), json_text(data)});
}

}  // namespace yueqi::vault

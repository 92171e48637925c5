#include <algorithm>

#include "engine/base/text.h"
#include "engine/base/version.h"
#include "engine/xiangqi/board/move_text.h"
#include "tools/analysis/harm.h"
#include "tools/analysis/review_reports.h"
#include "tools/console/json.h"
#include "tools/console/language.h"
#include "tools/console/wording.h"
#include "vault/records/pgn_writer.h"

namespace yueqi::embedded {
std::string_view review_page();
std::string_view review_script();
}  // namespace yueqi::embedded

namespace yueqi::review {
namespace {

using vault::Record;
using xiangqi::Move;
using xiangqi::Position;
using xiangqi::Side;

Json page_move(const Position& position, Move move, vault::Notation notation) {
  return {{"move", to_text(move)}, {"text", vault::write_move(position, move, notation)}};
}

Json page_line(Position position, std::span<const Move> line, vault::Notation notation) {
  Json moves = Json::array();
  for (const Move move : line) {
    moves.push_back(page_move(position, move, notation));
    position.make(move);
  }
  return moves;
}

void add_notes(Json& move, const Record::Notes& notes) {
  constexpr std::array<std::string_view, 7> signs{"", "!", "?", "!!", "??", "!?", "?!"};
  if (!notes.comment.empty()) move["comment"] = notes.comment;
  if (!notes.preface.empty()) move["preface"] = notes.preface;
  for (const int nag : notes.nags) {
    if (nag > 0 && nag < std::ssize(signs)) move["sign"] = signs[nag];
  }
}

void add_review(Json& move, const MoveReview& review, vault::Notation notation) {
  move["score"] = terminal::score_text(review.score);
  move["share"] = std::lround(1000 * expectation(review.score, review.before));
  if (review.mark == Mark::none) return;
  move["mark"] = words_of(review.mark).name;
  move["sign"] = words_of(review.mark).sign;
  move["why"] = for_output(harm_of(review).words);
  Position after = review.before;
  after.make(review.move);
  move["reply"] = page_line(after, review.reply, notation);
  move["advice"] = tr("Better ({}):", terminal::score_text(review.best_score));
  move["better"] = page_line(review.before, review.best_line, notation);
}

// As an earlier review leaves it: the better line again, with nothing of the annotator's.
bool only_repeats(const Record& record, Record::NodeId first, std::span<const Move> better) {
  std::size_t at = 0;
  for (Record::NodeId id = first; id != Record::root; id = record.node(id).next, ++at) {
    const Record::Notes& notes = record.notes(id);
    const bool is_bare = notes.comment.empty() && notes.preface.empty() && notes.nags.empty() &&
                         (id == first || record.node(id).alternative == Record::root);
    if (!is_bare || at == better.size() || record.node(id).move != better[at]) return false;
  }
  return true;
}

// The main line comes first. A move lists by their places the lines that replace it, so that nothing is nested.
Json page_lines(const ReviewedGame& game) {
  const Record& record = game.record;
  Json lines = Json::array();
  std::vector<std::pair<Record::NodeId, Position>> starts{{record.node(Record::root).next, record.start().position}};
  while (lines.size() < starts.size()) {
    auto [first, position] = starts[lines.size()];
    Json line = Json::array();
    for (Record::NodeId id = first; id != Record::root; id = record.node(id).next) {
      const MoveReview* review = lines.empty() && line.size() < game.moves.size() ? &game.moves[line.size()] : nullptr;
      Json move = page_move(position, record.node(id).move, game.notation);
      Record::Notes notes = record.notes(id);
      if (review != nullptr) remove_earlier_review(notes);
      add_notes(move, notes);
      if (review != nullptr) add_review(move, *review, game.notation);
      Record::NodeId other = id == first && !lines.empty() ? Record::root : record.node(id).alternative;
      for (; other != Record::root; other = record.node(other).alternative) {
        if (review != nullptr && review->mark != Mark::none && only_repeats(record, other, review->best_line)) continue;
        move["variations"].push_back(starts.size());
        starts.emplace_back(other, position);
      }
      line.push_back(std::move(move));
      position.make(record.node(id).move);
    }
    lines.push_back(std::move(line));
  }
  return lines;
}

// Without the tags that are for programs, and those that the title shows.
std::vector<std::string> page_facts(const Record& record) {
  constexpr std::array known{marked("Event"),   marked("Site"),      marked("Date"),        marked("Round"),
                             marked("Title"),   marked("Opening"),   marked("Variation"),   marked("Annotator"),
                             marked("RedTeam"), marked("BlackTeam"), marked("TimeControl"), marked("Termination")};
  constexpr std::array<std::string_view, 6> hidden{"Red",    "Black",   "Game",
                                                   "Format", "Variant", vault::repetition_rule_tag};
  std::vector<std::string> facts;
  const std::string opening = opening_name(record, language_of(Stream::output));
  if (!opening.empty() && record.tag("Opening").empty()) facts.push_back(tr("Opening: {}", opening));
  for (const auto& [name, value] : record.tags) {
    const bool is_unknown = value.find_first_not_of("?. -") == std::string::npos;
    if (is_unknown || name.starts_with("Yueqi") || std::ranges::count(hidden, name) > 0) continue;
    facts.push_back(tr("{}: {}", std::ranges::count(known, name) > 0 ? looked_up(name) : untranslated(name), value));
  }
  return facts;
}

Json page_words(vault::Notation notation) {
  const bool traditional =
      notation == vault::Notation::traditional ||
      (notation != vault::Notation::chinese && language_of(Stream::output) == Language::traditional_chinese);
  std::string glyphs;
  for (const Side side : xiangqi::both_sides) {
    for (int kind = 0; kind < xiangqi::kind_count; ++kind)
      glyphs += vault::piece_glyph(side, xiangqi::Kind(kind), traditional);
  }
  const std::pair<const char*, std::string> words[] = {
      {"glyphs", glyphs},
      {"border", traditional ? "漢　界" : "汉　界"},
      {"first", tr("First")},
      {"back", tr("Back")},
      {"next", tr("Next")},
      {"last", tr("Last")},
      {"fault", tr("Next marked move")},
      {"flip", tr("Flip")},
      {"print", tr("Print")},
      {"board", tr("Board")},
      {"graph", tr("Red's prospects by move")},
      {"choice", tr("Game to show")},
      {"players", tr("All players")},
      {"start", tr("Start position")},
      {"unreviewed", tr("not reviewed")},
      {"variation", tr("Variation:")},
      {"Inaccuracy", tr("Inaccuracy")},
      {"Mistake", tr("Mistake")},
      {"Blunder", tr("Blunder")},
      {"credit", tr("Reviewed by Yueqi {}. Scores are for Red, in pawns or in moves to mate. * marks a move with a "
                    "comment or a variation. The solid arrow is the better move, and the broken one the answer to the "
                    "move played.",
                    version())}};
  Json json;
  for (const auto& [key, text] : words) json[key] = text;
  return json;
}

// Without "<" nothing in the data can end its script element, and the page only ever sets textContent from it.
std::string script_data(const Json& json) {
  std::string data;
  for (const char letter : json_text(json)) {
    data += letter == '<' ? "\\u003c" : letter == '>' ? "\\u003e" : std::string_view(&letter, 1);
  }
  return data;
}

}  // namespace

std::string page_data(const ReviewedGame& game) {
  const Record& record = game.record;
  const bool has_result = record.result != vault::Result::unknown;
  Json json;
  json["title"] = formatted("{} – {}{}{}", player_name(record, Side::red), player_name(record, Side::black),
                            has_result ? "  " : "", has_result ? result_text(record.result) : "");
  json["facts"] = page_facts(record);
  json["fen"] = xiangqi::Game(record.start()).fen();
  json["comment"] = record.notes(Record::root).comment;
  json["share"] =
      game.moves.empty() ? 500 : std::lround(1000 * expectation(game.moves[0].best_score, game.moves[0].before));
  json["sides"] = sides_table(game);
  json["lines"] = page_lines(game);
  return script_data(json);
}

std::string review_page(std::span<const std::string> games, const Roster& roster, vault::Notation notation) {
  const std::pair<std::string_view, std::string> slots[] = {
      {"@LANGUAGE@", std::string(language_tag(language_of(Stream::output)))},
      {"@TITLE@", tr("Game review")},
      {"@NOSCRIPT@", tr("This page draws the board and the graph with JavaScript.")},
      {"@DATA@", formatted(R"({{"version":2,"words":{},"players":{},"games":[{}]}})", script_data(page_words(notation)),
                           script_data(players_table(roster)), join(games, ",\n"))},
      {"@SCRIPT@", std::string(embedded::review_script())}};
  std::string page;
  std::string_view rest = embedded::review_page();
  for (const auto& [slot, text] : slots) {
    const std::size_t at = rest.find(slot);
    (page += rest.substr(0, at)) += text;
    rest.remove_prefix(at + slot.size());
  }
  return page += rest;
}

bool is_review_page(std::string_view head) {
  return head.starts_with("<!DOCTYPE html>") && head.find("--Inaccuracy:") != std::string_view::npos;
}

}  // namespace yueqi::review

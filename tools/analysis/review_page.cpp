#include <nlohmann/json.hpp>

#include "engine/base/version.h"
#include "engine/xiangqi/board/move_text.h"
#include "tools/analysis/review_reports.h"
#include "tools/console/wording.h"

namespace yueqi::embedded {
std::string_view review_page();
}

namespace yueqi::review {
namespace {

using Json = nlohmann::ordered_json;
using xiangqi::Move;
using xiangqi::Position;
using xiangqi::Side;

Json line_json(const Position& position, std::span<const Move> line, vault::Notation notation) {
  const std::vector<std::string> written = vault::write_line(position, line, notation);
  Json moves = Json::array();
  for (std::size_t at = 0; at < line.size(); ++at)
    moves.push_back({{"move", to_text(line[at])}, {"text", written[at]}});
  return moves;
}

void add_review(Json& move, const MoveReview& review, vault::Notation notation) {
  move["score"] = terminal::score_text(review.score);
  move["share"] = std::lround(1000 * expectation(review.score, review.before));
  if (review.mark == Mark::none) return;
  move["mark"] = words_of(review.mark).name;
  move["sign"] = words_of(review.mark).sign;
  move["bestScore"] = terminal::score_text(review.best_score);
  move["better"] = line_json(review.before, review.best_line, notation);
}

Json side_json(const ReviewedGame& game, Side side) {
  const SideSummary summary = summarise(game.moves, side);
  return {{"name", player_name(game.record, side)},
          {"moves", summary.moves},
          {"best", summary.best_moves},
          {"marks", summary.marks},
          {"loss", summary.mean_loss()}};
}

Json game_json(const ReviewedGame& game) {
  const vault::Record& record = game.record;
  const std::vector<vault::Record::NodeId> nodes = record.main_nodes();
  Json moves = line_json(record.start().position, record.main_line(), game.notation);
  for (std::size_t at = 0; at < nodes.size(); ++at) {
    vault::Record::Notes notes = record.notes(nodes[at]);
    if (at < game.moves.size()) remove_earlier_review(notes);
    moves[at]["comment"] = notes.comment;
    if (at < game.moves.size()) add_review(moves[at], game.moves[at], game.notation);
  }
  Json tags = Json::array();
  for (const auto& [name, value] : record.tags) tags.push_back(Json::array({name, value}));
  return {{"version", 1},
          {"engine", "Yueqi " + std::string(version())},
          {"tags", tags},
          {"result", result_text(record.result)},
          {"fen", to_fen(record.start().position, record.start().no_capture_plies, record.start().move_number)},
          {"comment", record.notes(vault::Record::root).comment},
          {"share",
           game.moves.empty() ? 500 : std::lround(1000 * expectation(game.moves[0].best_score, game.moves[0].before))},
          {"sides", {side_json(game, Side::red), side_json(game, Side::black)}},
          {"moves", moves}};
}

}  // namespace

std::string review_page(const ReviewedGame& game) {
  // Without "<" nothing in the data can end its script element, and the page only ever sets textContent from it.
  std::string data;
  for (const char letter : game_json(game).dump(-1, ' ', false, Json::error_handler_t::replace)) {
    data += letter == '<' ? "\\u003c" : letter == '>' ? "\\u003e" : std::string_view(&letter, 1);
  }
  constexpr std::string_view slot = "@GAME@";
  std::string page(embedded::review_page());
  return page.replace(page.find(slot), slot.size(), data);
}

}  // namespace yueqi::review

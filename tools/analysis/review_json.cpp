#include <cmath>

#include "engine/base/text.h"
#include "engine/xiangqi/board/move_text.h"
#include "tools/analysis/harm.h"
#include "tools/analysis/json_output.h"
#include "tools/analysis/json_score.h"
#include "tools/analysis/review_reports.h"

namespace yueqi::review {
namespace {

void add_play(Json& json, const SideSummary& summary) {
  json["moves"] = summary.moves;
  json["best_moves"] = summary.best_moves;
  json["inaccuracies"] = summary.marks[1];
  json["mistakes"] = summary.marks[2];
  json["blunders"] = summary.marks[3];
  json["mean_loss"] = to_hundredths(summary.mean_loss());
}

void add_moves(Json& json, const xiangqi::Position& position, std::span<const xiangqi::Move> line,
               vault::Notation notation) {
  json["moves"] = vault::write_line(position, line, vault::Notation::iccs);
  if (notation != vault::Notation::iccs) json["written"] = vault::write_line(position, line, notation);
}

Json reviewed_move_json(const MoveReview& review, std::size_t ply, vault::Notation notation) {
  Json json;
  json["ply"] = ply;
  json["number"] = review.number;
  json["side"] = lower_case(name_of(review.mover()));
  json["move"] = to_text(review.move);
  if (notation != vault::Notation::iccs) json["written"] = vault::write_move(review.before, review.move, notation);
  terminal::add_score(json, review.score);
  json["loss"] = to_hundredths(100 * review.loss);
  json["mark"] = nullptr;
  terminal::add_score(json["best"], review.best_score);
  add_moves(json["best"], review.before, review.best_line, notation);
  if (review.mark == Mark::none) return json;
  json["mark"] = lower_case(words_of(review.mark).name);
  json["why"] = harm_of(review).key;
  xiangqi::Position after = review.before;
  after.make(review.move);
  add_moves(json["reply"], after, review.reply, notation);
  return json;
}

}  // namespace

std::string review_json(const ReviewedGame& game) {
  const vault::Record& record = game.record;
  Json json;
  json["version"] = json_version;
  json["variant"] = "xiangqi";
  json["file"] = game.file;
  json["game"] = game.number;
  json["tags"] = Json::object();
  for (const auto& [name, value] : record.tags) json["tags"][name] = value;
  json["result"] = result_text(record.result);
  json["fen"] = xiangqi::Game(record.start()).fen();
  const std::string opening = opening_name(record, Language::english);
  json["opening"] = opening.empty() ? Json() : Json(opening);
  json["complete"] = game.moves.size() == record.main_line().size();
  for (const xiangqi::Side side : xiangqi::both_sides) {
    Json& player = json[lower_case(name_of(side))];
    player["name"] = player_name(record, side);
    add_play(player, summarise(game.moves, side));
  }
  Json& moves = json["moves"] = Json::array();
  for (const MoveReview& review : game.moves)
    moves.push_back(reviewed_move_json(review, moves.size() + 1, game.notation));
  return json_text(json);
}

std::string player_json(const PlayerSummary& player) {
  Json json;
  json["version"] = json_version;
  json["name"] = player.name;
  json["games"] = player.games;
  json["wins"] = player.wins;
  json["draws"] = player.draws;
  json["losses"] = player.losses;
  add_play(json, player.play);
  return json_text(json);
}

}  // namespace yueqi::review

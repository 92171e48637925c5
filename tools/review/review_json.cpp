#include <cmath>

#include "engine/base/text.h"
#include "tools/analysis/json_score.h"
#include "tools/display/wording.h"
#include "tools/review/harm.h"
#include "tools/review/review_reports.h"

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

void add_moves(Json& json, const ReviewedGame& game, const std::vector<std::string>& line,
               const std::vector<std::string>& written) {
  json["moves"] = line;
  if (game.notation != vault::Notation::iccs) json["written"] = written;
}

void add_outlook(Json& json, const ReviewedGame& game, const MoveReview& review, const Outlook& outlook) {
  terminal::add_score(json, game.shown_score(review, outlook));
  if (!game.input.traits().gives_chances) return;
  for (const double share : outlook.shares) json["chances"].push_back(std::lround(1000 * share));
}

Json reviewed_move_json(const ReviewedGame& game, const MoveReview& review, std::size_t ply) {
  Json json;
  json["ply"] = ply;
  json["number"] = review.number;
  json["side"] = terminal::seat_word(game.input.seats[review.seat].seat);
  json["move"] = review.move;
  if (game.notation != vault::Notation::iccs) json["written"] = game.written(review, {&review.move, 1})[0];
  add_outlook(json, game, review, review.played);
  json["loss"] = to_hundredths(100 * review.loss);
  json["mark"] = nullptr;
  add_outlook(json["best"], game, review, review.best);
  add_moves(json["best"], game, review.best_line, game.written(review, review.best_line));
  if (review.mark == Mark::none) return json;
  json["mark"] = lower_case(words_of(review.mark).name);
  const Harm harm = harm_of(game.input, review, game.notation);
  json["why"] = harm.key;
  add_moves(json["reply"], game, review.reply, game.written_reply(review));
  json["reason"] = harm.words.english();
  return json;
}

}  // namespace

std::string review_json(const ReviewedGame& game) {
  const Subject& input = game.input;
  Json json;
  json["version"] = json_version;
  json["variant"] = input.record.variant().game;
  json["file"] = input.file;
  json["game"] = input.number;
  json["tags"] = Json::object();
  for (const auto& [name, value] : input.record.tags) json["tags"][name] = value;
  json["result"] = result_text(input.record.result);
  json["fen"] = input.line.fen;
  json["opening"] = null_if_empty(input.opening(Language::english));
  json["complete"] = game.moves.size() == input.line.moves.size();
  for (int seat = 0; seat < input.seat_count(); ++seat) {
    const std::string side = terminal::seat_word(input.seats[seat].seat);
    Json& player = input.traits().fen_sets_seats ? json["armies"][seat] : json[side];
    if (input.traits().fen_sets_seats) {
      player["side"] = side;
      player["won"] = input.seats[seat].fortune == Contestant::Fortune::won;
    }
    player["name"] = input.seats[seat].name;
    add_play(player, summarise(game.moves, seat));
  }
  Json& moves = json["moves"] = Json::array();
  for (const MoveReview& review : game.moves) moves.push_back(reviewed_move_json(game, review, moves.size() + 1));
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

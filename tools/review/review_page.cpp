#include <algorithm>

#include "engine/base/text.h"
#include "engine/base/version.h"
#include "engine/checkers/rules/move_generation.h"
#include "engine/checkers/rules/move_text.h"
#include "protocol/games/checkers_referee.h"
#include "tools/console/json.h"
#include "tools/console/language.h"
#include "tools/display/rules_tag.h"
#include "tools/display/wording.h"
#include "tools/page/web_page.h"
#include "tools/review/harm.h"
#include "tools/review/review_reports.h"
#include "vault/records/record_rules.h"

namespace yueqi::embedded {
std::string_view review_body();
std::string_view review_style();
std::string_view review_notes();
std::string_view review_script();
}  // namespace yueqi::embedded

namespace yueqi::review {
namespace {

using vault::Record;
using xiangqi::Side;

// A checkers move that hops more than once also has its `route`, and a resignation the `board` after it.
Json page_line(const ReviewedGame& game, const std::string& fen, std::span<const std::string> line) {
  const std::vector<std::string> written = terminal::write_moves(game.input.record.variant(), fen, line, game.notation);
  Json moves = Json::array();
  for (std::size_t at = 0; at < line.size(); ++at) moves.push_back({{"move", line[at]}, {"text", written[at]}});
  if (game.input.traits().board != BoardShape::star) return moves;
  const checkers::Rules rules = checkers::checkers_rules(game.input.record.rules);
  checkers::Game board(checkers::parse_fen(fen, rules), rules);
  for (std::size_t at = 0; at < line.size(); ++at) {
    const checkers::Move move = parse_legal_move(board.position(), rules, line[at]);
    std::string route;
    if (moves_a_man(move)) {
      for (const checkers::Cell cell : path_of(board.position(), rules, move)) route += to_text(cell);
    }
    if (route.size() > line[at].size()) moves[at]["route"] = route;
    board.make(move);
    if (move == checkers::Move::resign) moves[at]["board"] = to_fen(board.position());
  }
  return moves;
}

Json page_shares(const Outlook& outlook) {
  Json shares = Json::array();
  for (const double share : outlook.shares) shares.push_back(std::lround(1000 * share));
  return shares;
}

// Those on the move follow it at once, and the others after a space.
std::string nag_sign(int nag) {
  constexpr std::array<std::string_view, 20> signs{"",  "!", "?", "!!", "??", "!?", "?!", "□", "□",  "",
                                                   "=", "=", "=", "∞",  "+=", "=+", "±",  "∓", "+-", "-+"};
  if (nag < 0 || nag >= std::ssize(signs) || signs[nag].empty()) return formatted(" ${}", nag);
  return formatted("{}{}", nag > 6 ? " " : "", signs[nag]);
}

void add_notes(Json& move, const Record::Notes& notes) {
  if (!notes.comment.empty()) move["comment"] = notes.comment;
  if (!notes.preface.empty()) move["preface"] = notes.preface;
  std::string signs;
  for (const int nag : notes.nags) signs += nag_sign(nag);
  if (!signs.empty()) move["own"] = signs;
}

// A match notes "book", "0.110s" or "+0.35/6 0.110s" at every move, which would bury the comments of people.
void remove_match_note(std::string& comment) {
  const std::vector<std::string_view> words = split_words(comment);
  const std::size_t at = words.size() > 1 && words[0].find('/') != std::string_view::npos ? 1 : 0;
  if (words.empty()) return;
  const bool is_time = words[at].ends_with('s') && words[at].find_first_not_of("0123456789.") == words[at].size() - 1;
  if (is_time || comment == "book") comment = join(std::span(words).subspan(at + 1));
}

void add_review(Json& move, const ReviewedGame& game, const MoveReview& review) {
  move["score"] = game.figure(review, review.played);
  move["shares"] = page_shares(review.played);
  if (review.mark == Mark::none) return;
  move["mark"] = words_of(review.mark).name;
  move["sign"] = words_of(review.mark).sign;
  move["why"] = for_output(harm_of(game.input, review, game.notation).words);
  move["reply"] = page_line(game, review.fen, review.played_line());
  move["reply"].erase(0);
  move["advice"] = tr("Better ({}):", game.figure(review, review.best));
  move["better"] = page_line(game, review.fen, review.best_line);
}

// The main line comes first. A move lists by their places the lines that replace it, so that nothing is nested.
Json page_lines(const ReviewedGame& game) {
  const Record& tree = game.input.record;
  const auto referee = make_referee(game.input.record.variant(), game.input.record.rules);
  Json lines = Json::array();
  std::vector<std::pair<int, std::string>> starts{{tree.node(Record::root).next, game.input.line.fen}};
  while (lines.size() < starts.size()) {
    const auto [first, fen] = starts[lines.size()];
    const std::vector<int> ids = tree.nodes_from(first);
    std::vector<std::string> moves;
    moves.reserve(ids.size());
    for (const int id : ids) moves.push_back(tree.move_text(id));
    Json line = page_line(game, fen, moves);
    referee->set_position({fen, {}});
    for (std::size_t at = 0; at < ids.size(); ++at) {
      const MoveReview* review = lines.empty() && at < game.moves.size() ? &game.moves[at] : nullptr;
      Record::Notes notes = tree.notes(ids[at]);
      if (!game.input.record.tag("GameNumber").empty()) remove_match_note(notes.comment);
      add_notes(line[at], notes);
      if (review != nullptr) add_review(line[at], game, *review);
      // The alternatives to a variation's first move are listed by the line that it leaves.
      if (at > 0 || lines.empty()) {
        for (int other = tree.node(ids[at]).alternative; other != Record::root; other = tree.node(other).alternative) {
          line[at]["variations"].push_back(starts.size());
          starts.emplace_back(other, referee->fen());
        }
      }
      referee->play(moves[at]);
    }
    lines.push_back(std::move(line));
  }
  return lines;
}

// Without the tags that are for programs, and those that the title shows.
std::vector<std::string> page_facts(const Subject& game) {
  const Record& record = game.record;
  constexpr std::array known{marked("Event"),   marked("Site"),      marked("Date"),        marked("Round"),
                             marked("Title"),   marked("Opening"),   marked("Variation"),   marked("Annotator"),
                             marked("RedTeam"), marked("BlackTeam"), marked("TimeControl"), marked("Termination"),
                             marked("Reason"),  marked("PlyCount"),  marked("GameNumber")};
  std::vector<std::string> hidden{"Game", "Format", "Variant", "SetUp", std::string(vault::repetition_rule_tag)};
  for (const Contestant& seat : game.seats) hidden.push_back(terminal::seat_tag(seat.seat));
  if (!game.ending.empty()) hidden.insert(hidden.end(), {"Reason", "Winner", "Places"});
  std::vector<std::string> facts;
  const std::string opening = game.opening(language_of(Stream::output));
  if (!opening.empty() && record.tag("Opening").empty()) facts.push_back(tr("Opening: {}", opening));
  if (const std::string rules = rules_line(game.record.variant(), game.record.rules); !rules.empty())
    facts.emplace_back(trim(rules));
  if (!game.ending.empty()) facts.push_back(tr("Game over: {}", game.ending));
  for (const auto& [name, value] : record.tags) {
    const bool is_unknown = value.find_first_not_of("?. -") == std::string::npos;
    if (is_unknown || name.starts_with("Yueqi") || std::ranges::count(hidden, name) > 0) continue;
    facts.push_back(tr("{}: {}", std::ranges::count(known, name) > 0 ? looked_up(name) : untranslated(name), value));
  }
  return facts;
}

Json page_words(vault::Notation notation) {
  const page::Words words{
      {"fault", tr("Next marked move")},
      {"previousFault", tr("Previous marked move")},
      {"blunder", tr("Next blunder")},
      {"leave", tr("Back to the game")},
      {"print", tr("Print")},
      {"gridGraph", tr("Red's prospects by move")},
      {"starGraph", tr("Each army's chance to win by move")},
      {"choice", tr("Game to show")},
      {"players", tr("All players")},
      {"unreviewed", tr("not reviewed")},
      {"variation", tr("Variation:")},
      {"moveCount", tr("({} moves)", "@")},
      {"variationOf", tr("Variation at {}", "@")},
      {"betterThan", tr("Better than {}", "@")},
      {"answerTo", tr("The answer to {}", "@")},
      {"played", tr("the move played")},
      {"better", tr("the better move")},
      {"answer", tr("the answer to the move played")},
      {"Inaccuracy", tr("Inaccuracy")},
      {"Mistake", tr("Mistake")},
      {"Blunder", tr("Blunder")},
      {"credit", tr("Reviewed by Yueqi {}.", version())},
      {"gridFigures", tr("Scores are for Red, in pawns or in moves to mate.")},
      {"starFigures", tr("Each figure is the mover's chance to win.")},
      {"key", tr("* marks a move with a comment or a variation. Signs in brackets are the record's own.")}};
  Json json;
  for (const page::Words& list : {page::common_words(notation), words}) {
    for (const auto& [key, text] : list) json[key] = text;
  }
  return json;
}

}  // namespace

std::string page_data(const ReviewedGame& game) {
  const Subject& input = game.input;
  const bool has_result = input.record.result != vault::Result::unknown;
  Json json;
  json["title"] = input.players(" – ") + (has_result ? formatted("  {}", result_text(input.record.result)) : "");
  json["facts"] = page_facts(input);
  json["shape"] = input.traits().board == BoardShape::star ? "star" : "grid";
  for (const Contestant& seat : input.seats) {
    json["seats"].push_back({{"word", terminal::seat_word(seat.seat)}, {"title", for_output(seat_title(seat.seat))}});
  }
  json["fen"] = input.line.fen;
  json["ply"] = input.record.first_turn();
  add_notes(json, input.record.notes(Record::root));
  if (!game.moves.empty()) json["shares"] = page_shares(game.moves[0].best);
  json["sides"] = sides_table(input, game.moves);
  json["lines"] = page_lines(game);
  return json_text(json);
}

std::string review_page(std::span<const std::string> games, const Roster& roster, vault::Notation notation) {
  return page::html_of(
      {"review", tr("Game review"), embedded::review_style(), embedded::review_body(),
       formatted("{}{}", embedded::review_notes(), embedded::review_script()),
       formatted(R"({{"version":3,"words":{},"players":{},"games":[{}]}})", json_text(page_words(notation)),
                 json_text(players_table(roster)), join(games, ",\n"))});
}

bool is_review_page(std::string_view head) {
  const bool is_of_0_8 = head.starts_with("<!DOCTYPE html>") && head.find("--Inaccuracy:") != std::string_view::npos;
  return page::is_page(head, "review") || is_of_0_8;
}

}  // namespace yueqi::review

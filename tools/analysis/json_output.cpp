#include "tools/analysis/json_output.h"

#include "engine/xiangqi/board/move_text.h"
#include "tools/analysis/json_score.h"

namespace yueqi::terminal {
namespace {

Json line_json(const Analysis& analysis, const Line& line) {
  Json json{{"depth", line.depth}};
  add_score(json, line.score);
  if (line.wdl) json["wdl"] = {line.wdl->win, line.wdl->draw, line.wdl->loss};
  if (!line.chances.empty()) json["chances"] = line.chances;
  json["moves"] = line.moves;
  if (analysis.notation != Notation::iccs) {
    json["written"] = write_moves(analysis.variant, analysis.fen, line.moves, analysis.notation);
  }
  return json;
}

std::string row_text(Json& json, const ListedPosition* listed) {
  if (listed != nullptr) json["line_number"] = listed->number;
  if (listed != nullptr && !listed->id.empty()) json["id"] = listed->id;
  return json_text(json);
}

Json analysis_json(const Json& fen) {
  return {{"version", json_version}, {"fen", fen}, {"bestmove", nullptr}, {"depth", 0}, {"lines", Json::array()}};
}

Json solution_json(const Json& fen, const char* status, int moves) {
  return {{"version", json_version}, {"fen", fen}, {"status", status}, {"moves", moves}, {"line", Json::array()}};
}

}  // namespace

void add_score(Json& json, const Score& score) {
  json["score"] = score.value;
  if (score.mate_plies) json["mate"] = score.mate_moves();
  if (score.tablebase_plies) {
    json["tablebase"] = {{"result", score.value > 0 ? "win" : "loss"}, {"moves", table_moves(score)}};
  }
}

std::string to_json(const Analysis& analysis, const ListedPosition* listed) {
  const Report& report = analysis.report;
  Json json = analysis_json(analysis.fen);
  if (!report.lines.empty()) {
    json["bestmove"] = report.lines[0].moves[0];
    json["depth"] = report.lines[0].depth;
  }
  for (const Line& line : report.lines) json["lines"].push_back(line_json(analysis, line));
  json["nodes"] = report.nodes;
  json["time_ms"] = report.elapsed.count();
  if (report.tablebase_hits > 0) json["tbhits"] = report.tablebase_hits;
  json["result"] = analysis.standing.result;
  if (analysis.standing.over) json["reason"] = analysis.standing.ruling.english();
  json["vault"] = Json::array();
  for (const BookMove& known : analysis.vault) json["vault"].push_back(vault_line(known));
  if (analysis.evaluation) json["explain"] = traits_of(analysis.variant).evaluation_lines(*analysis.evaluation);
  json["opening"] = analysis.opening == nullptr ? Json() : Json(analysis.opening->english);
  if (traits_of(analysis.variant).fen_sets_seats) json["armies"] = analysis.seats;
  return row_text(json, listed);
}

std::string to_json(const Solved& solved, const ListedPosition* listed) {
  constexpr std::array statuses{"unknown", "mate", "no-mate"};
  const xiangqi::MateSolution& solution = solved.solution;
  Json json = solution_json(solved.fen, statuses[static_cast<int>(solution.status)], solution.moves());
  for (const xiangqi::Move move : solution.line) json["line"].push_back(to_text(move));
  json["shortest"] = solution.shortest;
  json["nodes"] = solution.nodes;
  json["time_ms"] = solved.elapsed.count();
  if (solved.from_table) json["from_tablebase"] = true;
  return row_text(json, listed);
}

std::string unanalysed_row(const ListedPosition& listed, const std::string& cause) {
  Json json = analysis_json(nullptr);
  json["error"] = cause;
  return row_text(json, &listed) + '\n';
}

std::string unsolved_row(const ListedPosition& listed, const std::string& cause) {
  Json json = solution_json(nullptr, "error", 0);
  json["error"] = cause;
  return row_text(json, &listed) + '\n';
}

}  // namespace yueqi::terminal

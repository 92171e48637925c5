#include "tools/analysis/json_output.h"

#include "engine/xiangqi/board/move_text.h"
#include "protocol/games/wording.h"
#include "tools/analysis/json_score.h"

namespace yueqi::terminal {
namespace {

Json line_json(const Analysis& analysis, const Line& line) {
  Json json{{"depth", line.depth}};
  add_score(json, line.score);
  if (line.is_lower_bound) json["lowerbound"] = true;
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

std::string row_text(Json json, const RowName& name) {
  if (name.is_cancelled) json["cancelled"] = true;
  json["line_number"] = name.line_number;
  json["id"] = name.id.empty() ? Json() : Json::parse(name.id);
  return json_text(json) + '\n';
}

Json blank_analysis(const Json& fen) {
  return {{"version", json_version}, {"fen", fen}, {"bestmove", nullptr}, {"depth", 0}, {"lines", Json::array()}};
}

Json book_move_json(const BookMove& known) {
  return {{"move", known.move},
          {"games", known.games},
          {"wins", known.wins},
          {"draws", known.draws},
          {"losses", known.losses},
          {"weight", known.weight},
          {"eval", known.eval ? Json(known.eval->value) : Json()},
          {"nodes", known.nodes},
          {"note", null_if_empty(known.note)}};
}

Json evaluation_json(const Evaluation& evaluation, const std::vector<std::string>& seats) {
  Json json{{"seats", seats}, {"terms", Json::object()}, {"totals", evaluation.totals}};
  for (const auto& [name, by_seat] : evaluation.terms) json["terms"][std::string(name)] = by_seat;
  if (const auto& phase = evaluation.phase) json["phase"] = {{"value", phase->value}, {"full", phase->full}};
  json["classic"] = evaluation.classic;
  json["network"] = evaluation.network ? Json(*evaluation.network) : Json();
  return json;
}

Json analysis_json(const Analysis& analysis) {
  const Report& report = analysis.report;
  Json json = blank_analysis(analysis.fen);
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
  json["vault_moves"] = Json::array();
  for (const BookMove& known : analysis.vault) {
    json["vault"].push_back(vault_line(known));
    json["vault_moves"].push_back(book_move_json(known));
  }
  if (analysis.evaluation) {
    json["explain"] = traits_of(analysis.variant).evaluation_lines(*analysis.evaluation);
    json["evaluation"] = evaluation_json(*analysis.evaluation, analysis.seats);
  }
  json["opening"] = analysis.opening == nullptr ? Json() : Json(analysis.opening->english);
  if (traits_of(analysis.variant).fen_sets_seats) json["armies"] = analysis.seats;
  return json;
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
  Json json = analysis_json(analysis);
  return row_text(json, listed);
}

std::string answered_row(const Analysis& analysis, const RowName& name) {
  return row_text(analysis_json(analysis), name);
}

std::string refused_row(const RowName& name, const std::string& cause) {
  Json json = blank_analysis(nullptr);
  if (!cause.empty()) json["error"] = cause;
  return row_text(json, name);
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
  Json json = blank_analysis(nullptr);
  json["error"] = cause;
  return row_text(json, &listed) + '\n';
}

std::string unsolved_row(const ListedPosition& listed, const std::string& cause) {
  Json json = solution_json(nullptr, "error", 0);
  json["error"] = cause;
  return row_text(json, &listed) + '\n';
}

}  // namespace yueqi::terminal

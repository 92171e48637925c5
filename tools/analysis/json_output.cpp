#include "tools/analysis/json_output.h"

#include <nlohmann/json.hpp>

#include "engine/xiangqi/board/move_text.h"

namespace yueqi::terminal {
namespace {

using Json = nlohmann::ordered_json;

Json line_json(const Analysis& analysis, const Line& line) {
  Json json{{"depth", line.depth}, {"score", line.score.value}};
  if (line.score.mate_plies) json["mate"] = line.score.mate_moves();
  if (line.score.tablebase_plies) {
    json["tablebase"] = {{"result", line.score.value > 0 ? "win" : "loss"}, {"moves", table_moves(line.score)}};
  }
  if (line.wdl) json["wdl"] = {line.wdl->win, line.wdl->draw, line.wdl->loss};
  json["moves"] = line.moves;
  if (analysis.notation != Notation::iccs) {
    json["written"] = write_moves(analysis.variant, analysis.fen, line.moves, analysis.notation);
  }
  return json;
}

}  // namespace

std::string to_json(const Analysis& analysis) {
  const Report& report = analysis.report;
  Json json{
      {"version", json_version}, {"fen", analysis.fen}, {"bestmove", nullptr}, {"depth", 0}, {"lines", Json::array()}};
  if (!report.lines.empty()) {
    json["bestmove"] = report.lines[0].moves[0];
    json["depth"] = report.lines[0].depth;
  }
  for (const Line& line : report.lines) json["lines"].push_back(line_json(analysis, line));
  json["nodes"] = report.nodes;
  json["time_ms"] = report.elapsed.count();
  if (report.tablebase_hits > 0) json["tbhits"] = report.tablebase_hits;
  json["result"] = analysis.standing.result;
  if (analysis.standing.over) json["reason"] = analysis.standing.reason;
  json["vault"] = Json::array();
  for (const BookMove& known : analysis.vault) json["vault"].push_back(vault_line(known));
  if (!analysis.explanation.empty()) json["explain"] = analysis.explanation;
  return json.dump();
}

std::string to_json(const xiangqi::MateSolution& solution, const std::string& fen, Milliseconds elapsed,
                    bool from_table) {
  constexpr std::array statuses{"unknown", "mate", "no-mate"};
  Json json{{"version", json_version},
            {"fen", fen},
            {"status", statuses[static_cast<int>(solution.status)]},
            {"moves", solution.moves()},
            {"line", Json::array()}};
  for (const xiangqi::Move move : solution.line) json["line"].push_back(to_text(move));
  json["shortest"] = solution.shortest;
  json["nodes"] = solution.nodes;
  json["time_ms"] = elapsed.count();
  if (from_table) json["from_tablebase"] = true;
  return json.dump();
}

}  // namespace yueqi::terminal

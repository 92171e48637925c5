#include "tools/tablebase/lookup.h"

#include "engine/base/error.h"
#include "engine/base/files.h"
#include "engine/base/text.h"
#include "engine/xiangqi/board/move_text.h"
#include "engine/xiangqi/tablebase/table_folder.h"
#include "engine/xiangqi/tablebase/tablebases.h"

namespace yueqi::xiangqi::tablebase {
namespace {

Sentence result_word(TableResult result) {
  const char* key = result == TableResult::win    ? marked("the table's win")
                    : result == TableResult::draw ? marked("the table's draw")
                                                  : marked("the table's loss");
  return {"{}", key, {name_of(result)}};
}

Sentence probe_text(const std::optional<TableProbe>& probe, std::optional<TableResult> in_game) {
  if (!probe) return sentence("unknown");
  Sentence text = result_word(probe->result);
  if (probe->result != TableResult::draw) {
    const Sentence plies = plural(probe->dtm, "{} ply", "{} plies");
    text = probe->exact_dtm ? sentence("{}, mate in {}", text, plies) : sentence("{}, mate in about {}", text, plies);
    if (probe->by_rule) {
      text = sentence("{}, by the repetition rule", text);
    } else if (probe->dtc < probe->dtm) {
      text = sentence("{}, capture or mate within {}", text, probe->dtc);
    }
  }
  if (!in_game || in_game == probe->result) return text;
  return sentence("{}; a {} in this game, by the no-capture limit or a repetition", text, result_word(*in_game));
}

// No value in the JSON needs escaping: all are numbers, fixed words, coordinates or a FEN.
std::string probe_fields(const std::optional<TableProbe>& probe, std::optional<TableResult> in_game) {
  std::string text = formatted(R"("result":"{}")", probe ? name_of(probe->result) : "unknown");
  if (probe && probe->result != TableResult::draw) {
    text += formatted(R"(,"dtm":{},"dtc":{},"exact_dtm":{},"by_rule":{})", probe->dtm, probe->dtc, probe->exact_dtm,
                      probe->by_rule);
  } else {
    text += R"(,"dtm":null,"dtc":null)";
  }
  return text + formatted(R"(,"game_result":"{}")", probe && in_game ? name_of(*in_game) : "unknown");
}

std::optional<TableResult> result_in_game(const Game& game, const Rules& rules, const std::vector<TableMove>& moves) {
  const Outcome outcome = judge(game, rules);
  if (!outcome.is_over()) return moves.empty() ? std::nullopt : std::optional(moves[0].result);
  if (!outcome.winner) return TableResult::draw;
  return outcome.winner == game.position().side_to_move() ? TableResult::win : TableResult::loss;
}

Sentence why_unknown(const Tablebases& tablebases, Material material, const ProbeOptions& options) {
  const Table* table = tablebases.folder().find(material);
  if (table == nullptr || !table->header().rule) return sentence("{} has no table {}", options.folder, material.name());
  return sentence("the table {} follows the rule set {}, and {} might give another result", material.name(),
                  names_of(*table->header().rule).flag, names_of(options.rules.repetition).flag);
}

}  // namespace

void print_probe(const Game& game, const ProbeOptions& options, const Reporter& reporter) {
  const Tablebases tablebases(options.folder);
  const Position& position = game.position();
  const std::vector<TableMove> moves = tablebases.rank_moves(game, options.rules);
  const auto probe = tablebases.probe(position, options.rules.repetition);
  const auto in_game = result_in_game(game, options.rules, moves);
  for (const Sentence& line : tablebases.left_out()) reporter.warning(sentence("left out {}", line));
  if (probe && moves.empty() && has_legal_move(position)) {
    reporter.warning(sentence("no moves are listed, since a smaller table that they need is missing"));
  }

  const Material material = Material(position.pieces()).canonical();
  if (options.json) {
    std::vector<std::string> rows;
    rows.reserve(moves.size());
    for (const TableMove& move : moves) {
      rows.push_back(formatted(R"({{"move":"{}",{}}})", to_text(move.move), probe_fields(move.probe, move.result)));
    }
    return reporter.output(untranslated(formatted(
        R"({{"version":1,"fen":"{}","material":"{}",{},"bestmove":{},"moves":[{}]}})", game.fen(), material.name(),
        probe_fields(probe, in_game), moves.empty() ? "null" : '"' + to_text(moves[0].move) + '"', join(rows, ","))));
  }
  if (!probe) return reporter.output(sentence("unknown: {}", why_unknown(tablebases, material, options)));
  reporter.output(
      sentence("{}, {} to move: {}", material.name(), side_name(position.side_to_move()), probe_text(probe, in_game)));
  for (const TableMove& move : moves) {
    const std::string written = options.write_move ? options.write_move(position, move.move) : to_text(move.move);
    reporter.output(sentence("{} {}  {}", move.best ? '*' : ' ', written, probe_text(move.probe, move.result)));
  }
}

void print_info(const std::string& folder, const Reporter& reporter) {
  const TableFolder found(to_path(folder));
  const auto print_row = [&](const auto&... cells) {
    reporter.output(sentence("{:<16} {:<5} {:<7} {:>12} {:>12} {:>12} {:>12} {:>11} {:>10}", cells...));
  };
  double bytes = 0;
  for (const Table* table : found.tables()) {
    const Header& header = table->header();
    reporter.progress(sentence("checking {}", header.material.name()));
    if (!table->is_whole()) continue;
    if (bytes == 0)
      print_row(sentence("table"), sentence("rule"), sentence("to move"), sentence("wins"), sentence("draws"),
                sentence("losses"), sentence("longest mate"), sentence("longest dtc"), sentence("size"));
    bytes += static_cast<double>(table->file_size());
    for (const Side side : both_sides) {
      const Header::Census& census = header.census[index(side)];
      print_row(header.material.name(), header.rule ? untranslated(names_of(*header.rule).flag) : sentence("any"),
                side_name(side), census.wins, census.draws, census.losses, census.longest_win[0], census.longest_win[1],
                size_text(static_cast<double>(table->file_size())));
    }
  }
  reporter.output(sentence("{}, {}", table_count(found.tables().size()), size_text(bytes)));
  const std::vector<Sentence> left_out = found.left_out();
  for (const Sentence& line : left_out) reporter.warning(sentence("left out {}", line));
  if (!left_out.empty()) throw Error(plural(left_out.size(), "{} file left out", "{} files left out"));
}

}  // namespace yueqi::xiangqi::tablebase

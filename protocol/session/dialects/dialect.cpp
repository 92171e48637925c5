#include "protocol/session/dialects/dialect.h"

#include "engine/base/format.h"
#include "engine/base/text.h"
#include "engine/base/version.h"

namespace yueqi {

std::shared_ptr<const Dialect> find_dialect(std::string_view word) {
  if (word == "uci") return make_uci_dialect();
  if (word == "ucci") return make_ucci_dialect();
  if (word == "ccp") return make_ccp_dialect();
  return nullptr;
}

Dialect::Lines identity_lines() { return {formatted("id name Yueqi {}", version()), "id author The Yueqi authors"}; }

Dialect::Lines info_lines(const Report& report, const Options& options, bool numbered,
                          std::string (*score_text)(const Score&)) {
  Dialect::Lines lines;
  int number = 0;
  for (const Line& line : report.lines) {
    std::string text = formatted("info depth {} seldepth {}", line.depth, line.selective_depth);
    if (numbered) text += formatted(" multipv {}", ++number);
    text += " score " + score_text(line.score);
    if (line.is_lower_bound && score_text == uci_score) text += " lowerbound";
    if (options.show_wdl && line.wdl) {
      text += formatted(" wdl {} {} {}", line.wdl->win, line.wdl->draw, line.wdl->loss);
    }
    if (report.elapsed >= std::chrono::seconds(1)) text += formatted(" hashfull {}", report.hash_fill);
    text += formatted(" nodes {} nps {}", report.nodes, report.nodes_per_second());
    if (!options.settings.tablebase_path.empty()) text += formatted(" tbhits {}", report.tablebase_hits);
    lines.push_back(text + formatted(" time {} pv {}", report.elapsed.count(), join(line.moves)));
    // The score says all about two players.
    if (line.chances.size() <= 2) continue;
    lines.emplace_back("info string chances");
    for (const int chance : line.chances) lines.back() += formatted(" {}", chance);
  }
  return lines;
}

std::string uci_score(const Score& score) {
  return score.mate_plies ? formatted("mate {}", score.mate_moves()) : formatted("cp {}", score.value);
}

std::string ucci_score(const Score& score) {
  if (score.tablebase_plies) return std::to_string((score.value > 0 ? 9000 : -9000) - *score.tablebase_plies);
  if (!score.mate_plies) return std::to_string(score.value / 4);
  return std::to_string((*score.mate_plies > 0 ? 10000 : -10000) - *score.mate_plies);
}

std::string best_move_line(const Line& line) {
  return "bestmove " + line.moves[0] + (line.moves.size() > 1 ? " ponder " + line.moves[1] : "");
}

std::string masked(std::string_view text, std::initializer_list<std::string_view> words) {
  std::string result(text);
  const std::string lower = lower_case(text);
  for (const std::string_view word : words) {
    for (auto at = lower.find(word); at != std::string::npos; at = lower.find(word, at + 1)) result[at + 1] = '*';
  }
  return result;
}

}  // namespace yueqi

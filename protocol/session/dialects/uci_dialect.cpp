#include "engine/base/format.h"
#include "protocol/session/dialects/dialect.h"

namespace yueqi {
namespace {

class UciDialect final : public Dialect {
 public:
  Lines handshake(const Options& defaults) const override {
    Lines lines = identity_lines();
    for (const Option& option : all_options()) {
      if (option.uci_name.empty()) continue;
      lines.push_back(formatted("option name {} {}", option.uci_name, option.declaration(defaults)));
    }
    // GUIs that find this option count ranks from one.
    if (defaults.ranks_from_one) lines.emplace_back("option name UCI_Variant type combo default xiangqi var xiangqi");
    lines.emplace_back("uciok");
    return lines;
  }

  std::string note(std::string_view text) const override { return "info string " + masked(text, {"nps", "bestmove"}); }

  Lines progress(const Report& report, const SearchContext& context, bool /*last*/) const override {
    return info_lines(report, context.options, true, uci_score);
  }

  Lines current_move(int depth, const std::string& move, int number) const override {
    return {formatted("info depth {} currmove {} currmovenumber {}", depth, move, number)};
  }

  Lines reply(const Report& report, const SearchContext& context) const override {
    if (!report.lines.empty()) return {best_move_line(report.lines[0])};
    if (context.game_is_over) return {"info depth 0 score mate 0", "bestmove (none)"};
    return {"bestmove (none)"};
  }
};

}  // namespace

std::shared_ptr<const Dialect> make_uci_dialect() { return std::make_shared<UciDialect>(); }

}  // namespace yueqi

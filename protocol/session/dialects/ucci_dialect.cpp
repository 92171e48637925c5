#include "engine/base/format.h"
#include "protocol/session/dialects/dialect.h"

namespace yueqi {
namespace {

constexpr int hopeless = -1200;

class UcciDialect final : public Dialect {
 public:
  Lines handshake(const Options& defaults) const override {
    Lines lines = identity_lines();
    for (const Option& option : all_options()) {
      if (option.ucci_name.empty()) continue;
      lines.push_back(formatted("option {} {}", option.ucci_name, option.declaration(defaults, true)));
    }
    lines.emplace_back("ucciok");
    return lines;
  }

  std::string note(std::string_view text) const override {
    return "info message " + masked(text, {"draw", "resign", "bestmove", "nps"});
  }

  Lines progress(const Report& report, const SearchContext& context, bool last) const override {
    // The first iterations come in one burst, and gmchess throws away a read that fills its small buffer.
    if (!last && report.elapsed < Milliseconds(30)) return {};
    const bool numbered = context.options.multi_pv_was_set || context.request.limits.multi_pv > 1;
    return info_lines(report, context.options, numbered, ucci_score);
  }

  Lines reply(const Report& report, const SearchContext& context) const override {
    if (report.lines.empty()) return {"nobestmove"};
    std::string text = best_move_line(report.lines[0]);
    if (context.options.concede && !report.from_vault) {
      const int score = report.lines[0].score.value;
      text += context.request.draw_offered && score <= 0 ? " draw" : score <= hopeless ? " resign" : "";
    }
    return {text};
  }

  bool has_static_search() const override { return true; }
  bool has_automatic_values() const override { return true; }
  Lines farewell() const override { return {"bye"}; }
};

}  // namespace

std::shared_ptr<const Dialect> make_ucci_dialect() { return std::make_shared<UcciDialect>(); }

}  // namespace yueqi

#pragma once

#include <initializer_list>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/search/report.h"
#include "protocol/api/options.h"
#include "protocol/games/variant.h"
#include "protocol/session/requests.h"

namespace yueqi {

// What a dialect may need to know when it formats the output of one `go`.
struct SearchContext {
  Options options;
  GoRequest request;
  PositionText position;
  bool game_is_over = false;  // set when that is why a search has no move
};

// A protocol's wording. A dialect only translates: it keeps no state, and is called from the search's thread too.
class Dialect {
 public:
  using Lines = std::vector<std::string>;

  virtual ~Dialect() = default;

  virtual Lines handshake(const Options& defaults) const = 0;
  // What the handshake changes besides the wording. It gets the session's rules and variant, and may set them.
  virtual void select_game(Variant& /*variant*/, RuleSettings& /*rules*/) const {}
  // Rewrites a command of this dialect's own into the common form; none if it is common already. Throws Error.
  virtual std::optional<std::string> translate(Words /*command*/) const { return std::nullopt; }

  // A line of free text.
  virtual std::string note(std::string_view text) const = 0;
  std::string error(std::string_view reason) const { return note("error: " + std::string(reason)); }
  // After an iteration, and with `last` when the search has ended. The report has at least one line.
  virtual Lines progress(const Report& report, const SearchContext& context, bool last) const = 0;
  // The root move that a long search turns to.
  virtual Lines current_move(int /*depth*/, const std::string& /*move*/, int /*number*/) const { return {}; }
  // The one reply to a `go`. The report has no lines if there is no move.
  virtual Lines reply(const Report& report, const SearchContext& context) const = 0;
  // Whether `go depth 0` asks for the static score and no move.
  virtual bool has_static_search() const { return false; }
  // Whether 0 asks for Option::automatic.
  virtual bool has_automatic_values() const { return false; }
  virtual Lines farewell() const { return {}; }
};

std::shared_ptr<const Dialect> make_uci_dialect();
std::shared_ptr<const Dialect> make_ucci_dialect();
std::shared_ptr<const Dialect> make_ccp_dialect();
// The dialect whose handshake is `word`, or none.
std::shared_ptr<const Dialect> find_dialect(std::string_view word);

// The wording that dialects share.

// "id name ..." and "id author ...".
Dialect::Lines identity_lines();
// One line for each of the report's: "info depth D seldepth S [multipv K] score ... nodes N nps N [tbhits N] time T pv
// ...".
Dialect::Lines info_lines(const Report& report, const Options& options, bool numbered,
                          std::string (*score_text)(const Score&));
// "bestmove M [ponder P]".
std::string best_move_line(const Line& line);
// Breaks up words that clients would take for a reply wherever they stand.
std::string masked(std::string_view text, std::initializer_list<std::string_view> words);

// UCCI's scale has a knight near 100, mate at 10000 less the plies, and a tablebase's win at 9000 less the plies.
std::string ucci_score(const Score& score);
// "cp N" or "mate N".
std::string uci_score(const Score& score);

}  // namespace yueqi

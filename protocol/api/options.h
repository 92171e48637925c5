#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/api/settings.h"

namespace yueqi {

// Every value that `setoption` can change.
struct Options {
  static constexpr int lowest_elo = Settings::elo_of_level(0);
  static constexpr int highest_elo = Settings::elo_of_level(Settings::full_strength);

  Settings settings;
  int multi_pv = 1;
  int move_overhead = 10;
  int elo = highest_elo;
  bool limit_strength = false;
  bool ponder = false;
  bool show_wdl = false;
  bool analyse_mode = false;
  bool ranks_from_one = false;
  bool use_milliseconds = true;
  bool concede = false;
  bool batch = false;
  bool multi_pv_was_set = false;
  // GUIs send these three in any order, so they are kept as sent. Together they give
  // RuleSettings::no_capture_ply_limit.
  int quiet_rounds = 60;
  int rule60_max_ply = 0;
  bool sixty_move_rule = true;
  bool quiet_rounds_were_set = false;
  // A GUI judges the game and seldom says how. Most allow sixty rounds without a capture, so the search then assumes
  // that.
  bool has_outside_referee = false;
  std::string log_file{};

  // With those three turned into one limit.
  RuleSettings rules() const;
  // The same, with UCI_Elo and what the search assumes.
  Settings player_settings() const;
};

struct Option {
  enum class Type : std::uint8_t { check, spin, combo, string, button };

  // Either name is accepted in every dialect. A dialect advertises the options that it has a name for.
  std::string_view uci_name;
  std::string_view ucci_name;
  Type type;
  std::function<std::string(Options)> get;
  std::function<void(Options&, std::string_view)> set;  // clamps a number; throws Error for a bad value
  int lowest = 0;
  int highest = 0;
  std::vector<std::string_view> choices{};
  int automatic = 0;  // unless 0, what UCCI's value 0 stands for

  // "type spin default 16 min 1 max 65536", with the default before any choices.
  std::string declaration(const Options& defaults, bool zero_is_automatic = false) const;
};

std::span<const Option> all_options();

// A number as clients send it. Drops a fraction, and holds a huge number to a size that is safe to multiply.
std::optional<std::int64_t> parse_amount(std::string_view word);

struct OptionChange {
  const Option* option;  // none if the name is unknown
  std::string_view value;
};

// Reads what follows `setoption`: "name NAME [value VALUE]" or "NAME [VALUE]". Names ignore case and spaces.
OptionChange parse_option_change(std::string_view text);

}  // namespace yueqi

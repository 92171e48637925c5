// The work behind `yueqi games report`.
#pragma once

#include <iosfwd>
#include <string>
#include <vector>

#include "tools/collection/games_search.h"
#include "tools/display/style.h"
#include "vault/database/encounters.h"
#include "vault/database/habits.h"

namespace yueqi::vault {

// The options as they were typed.
struct GamesReport {
  GamesSearch search;  // with one player
  std::optional<std::string> against;
  std::string output;
  bool force = false;
  bool json = false;
  bool ascii = false;
};

// Throws Error.
void run_report(const GamesReport& request, std::ostream& stream);

// The rest is shared by the report's three forms.

struct ColourReport {
  const OpeningTree& tree;
  std::vector<Habit> worst;
  std::vector<Habit> taken_up;
  std::vector<Habit> dropped;
  std::optional<Encounters> against;
};

struct PlayerReport {
  std::string name;
  const PlayerOpenings& player;
  std::vector<ColourReport> colours;
  Notation notation;
};

// A list of lines with a remark on each, in the language of standard output.
struct ReportSection {
  struct Entry {
    std::vector<Move> line;
    std::string remark;
  };

  std::string title;
  std::vector<Entry> entries;
};

std::vector<ReportSection> sections_of(const ColourReport& colour, Notation notation);
// "12 games, +5 =4 -3, 58%, 1998 to 2001".
std::string tally_text(const Tally& tally);
std::string report_title(const PlayerReport& report);
std::string colour_title(Side side);
// The player's other names; empty if there is none.
std::string spellings_text(const PlayerReport& report);

std::string report_text(const PlayerReport& report, terminal::Style style);
std::string report_json(const PlayerReport& report);
std::string report_page(const PlayerReport& report);

}  // namespace yueqi::vault

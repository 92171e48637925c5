// The players, event and date of a game, in the form in which they are compared.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "vault/records/record.h"

namespace yueqi::vault {

// A name without case, accents, spaces and ASCII punctuation, and in simplified characters.
std::string search_key(std::string_view name);

// A day, or only a month or a year.
struct GameDate {
  int number = 0;  // YYYYMMDD, with zeros for what is not known

  explicit operator bool() const { return number != 0; }
  int year() const { return number / 10000; }
  // "2001-12-09", "2001-12", "2001" or nothing.
  std::string text() const;
  // For comparing spans of time. The first day of a month or a year counts as the month or the year itself, and the
  // last day of every month as the 31st.
  int earliest() const;
  int latest() const;
};

// As much of a Date tag as is certain: only the year of 09/12/2001, and nothing of 97-11-19.
GameDate read_date(std::string_view text);
// A date that a user typed, which must start with the year and be understood whole. Throws Error.
GameDate parse_date(std::string_view text);

struct Heading {
  std::string red;  // these three are search keys
  std::string black;
  std::string event;  // with the title
  GameDate date;      // without one of its own, the year that the event or the title names
};

Heading heading_of(const Record& record);

}  // namespace yueqi::vault

#include "vault/database/heading.h"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <vector>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "vault/notation/glyphs.h"

namespace yueqi::vault {
namespace {

constexpr char32_t first_ideograph = 0x4E00;
constexpr char32_t last_ideograph = 0x9FFF;

char32_t simplified(char32_t ideograph) {
  static const std::vector<char16_t> table = [] {
    constexpr std::u32string_view pairs =
#include "vault/database/simplified.inc"
        ;
    std::vector<char16_t> forms(last_ideograph - first_ideograph + 1);
    for (std::size_t at = 0; at < pairs.size(); at += 2) forms[pairs[at] - first_ideograph] = pairs[at + 1];
    return forms;
  }();
  const char32_t form = table[ideograph - first_ideograph];
  return form != 0 ? form : ideograph;
}

void append_to_key(std::string& key, char32_t glyph) {
  if (glyph >= first_ideograph && glyph <= last_ideograph) glyph = simplified(glyph);
  if (glyph == U'đ') glyph = 'd';  // Unicode does not take its stroke for an accent
  if (glyph >= 0x80) {
    std::array<utf8proc_uint8_t, 4> bytes;
    key.append(bytes.begin(), bytes.begin() + utf8proc_encode_char(static_cast<utf8proc_int32_t>(glyph), bytes.data()));
  } else if (is_digit(glyph) || is_letter(glyph)) {
    key += static_cast<char>(glyph | 0x20);
  }
}

int days_in(int year, int month) {
  const std::chrono::year_month_day_last last = std::chrono::year(year) / month / std::chrono::last;
  return static_cast<int>(static_cast<unsigned>(last.day()));
}

// Parts that cannot be right count as unknown.
GameDate date_of(int year, int month = 0, int day = 0) {
  if (year < 1000 || year > 2999) return {};
  if (month < 1 || month > 12) return {year * 10000};
  return {year * 10000 + month * 100 + (day <= days_in(year, month) ? day : 0)};
}

struct DateField {
  int value = 0;
  int digits = 0;
};

// The numbers at the front, as far as only a date's own signs part them. YYYYMMDD and YYYYMM are split.
std::vector<DateField> scan_date_fields(Glyphs& glyphs) {
  std::vector<DateField> fields;
  while (is_digit(glyphs.peek()) && fields.size() < 3) {
    DateField field;
    for (; is_digit(glyphs.peek()) && field.digits < 8; ++field.digits) {
      field.value = field.value * 10 + static_cast<int>(glyphs.take() - '0');
    }
    if (fields.empty() && field.digits == 8) {
      fields = {{field.value / 10000, 4}, {field.value / 100 % 100, 2}, {field.value % 100, 2}};
    } else if (fields.empty() && field.digits == 6 && field.value / 10000 >= 19) {
      fields = {{field.value / 100, 4}, {field.value % 100, 2}};
    } else {
      fields.push_back(field);
    }
    while (is_one_of(glyphs.peek(), U" -./。·、年月日号號")) glyphs.take();
  }
  return fields;
}

int digit_value(char32_t glyph) {
  if (glyph == U'〇' || glyph == U'○') return 0;
  const std::size_t chinese = std::u32string_view(U"零一二三四五六七八九").find(glyph);
  return is_digit(glyph) ? static_cast<int>(glyph - '0') : chinese < 10 ? static_cast<int>(chinese) : -1;
}

// The first year in an event's name, alone or as the start of YYYYMMDD. Not the number of a game, nor a rating limit.
GameDate year_in(std::string_view event) {
  for (Glyphs glyphs(event), start = glyphs; !glyphs.done();) {
    const std::string_view before = glyphs.since(start);
    const bool is_arabic = is_digit(glyphs.peek());
    int digits = 0;
    int year = 0;
    for (; digit_value(glyphs.peek()) >= 0 && is_digit(glyphs.peek()) == is_arabic; glyphs.take()) {
      if (++digits <= 4) year = 10 * year + digit_value(glyphs.peek());
    }
    if (digits == 0) glyphs.take();
    if ((digits != 4 && digits != 8) || year < 1900 || year > 2099) continue;
    const std::string_view near = trim(before.substr(before.size() - std::min<std::size_t>(before.size(), 8)));
    const std::string word = lower_case(near.substr(near.rfind(' ') + 1));
    const bool is_number = word == "u" || word == "under" || word == "game" || word == "no." || word.ends_with('#') ||
                           word.ends_with("第") || is_one_of(glyphs.peek(), U"局号號盘盤题題分");
    if (!is_number) return date_of(year);
  }
  return {};
}

}  // namespace

std::string search_key(std::string_view name) {
  constexpr auto plain = static_cast<utf8proc_option_t>(UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD |
                                                        UTF8PROC_STRIPMARK | UTF8PROC_IGNORE);
  std::string key;
  for (Glyphs glyphs(name); !glyphs.done();) {
    const char32_t glyph = glyphs.take();
    if (glyph < 0x80 || (glyph >= first_ideograph && glyph <= last_ideograph)) {
      append_to_key(key, glyph);
      continue;
    }
    std::array<utf8proc_int32_t, 32> parts;
    const auto count =
        utf8proc_decompose_char(static_cast<utf8proc_int32_t>(glyph), parts.data(), parts.size(), plain, nullptr);
    for (int at = 0; at < std::min(count, std::ssize(parts)); ++at) append_to_key(key, parts[at]);
  }
  return key;
}

std::string GameDate::text() const {
  if (number % 100 != 0) return formatted("{}-{:02}-{:02}", year(), number / 100 % 100, number % 100);
  if (number % 10000 != 0) return formatted("{}-{:02}", year(), number / 100 % 100);
  return number != 0 ? std::to_string(year()) : "";
}

int GameDate::earliest() const {
  const int start = number % 100 == 1 ? number - 1 : number;
  return start % 10000 == 100 ? start - 100 : start;
}

int GameDate::latest() const {
  if (number % 10000 == 0) return number + 1231;
  const int day = number % 100;
  return day == 0 || day == days_in(year(), number / 100 % 100) ? number - day + 31 : number;
}

GameDate read_date(std::string_view text) {
  for (Glyphs glyphs(text); !glyphs.done();) {
    std::vector<DateField> fields = scan_date_fields(glyphs);
    if (fields.empty()) glyphs.take();
    fields.resize(3);
    const auto [first, second, third] = std::array{fields[0].value, fields[1].value, fields[2].value};
    if (fields[0].digits == 4) return date_of(first, second, third);
    if (fields[1].digits == 4) return date_of(second);
    if (fields[2].digits != 4) continue;
    if (first > 12 || first == second) return date_of(third, second, first);
    return second > 12 ? date_of(third, first, second) : date_of(third);
  }
  return {};
}

GameDate parse_date(std::string_view text) {
  Glyphs glyphs(trim(text));
  std::vector<DateField> fields = scan_date_fields(glyphs);
  const bool is_whole = glyphs.done() && std::ranges::find(fields, 0, &DateField::value) == fields.end();
  fields.resize(3);
  const GameDate date = date_of(fields[0].value, fields[1].value, fields[2].value);
  if (!is_whole || !date || date.number / 100 % 100 != fields[1].value || date.number % 100 != fields[2].value) {
    fail("{} is no date such as 2001, 2001-12 or 2001-12-09", quote(text));
  }
  return date;
}

Heading heading_of(const Record& record) {
  Heading heading{search_key(record.tag("Red")), search_key(record.tag("Black")), search_key(record.tag("Event")),
                  read_date(record.tag("Date"))};
  if (const std::string title = search_key(record.tag("Title")); !title.empty()) heading.event += ' ' + title;
  if (!heading.date) heading.date = year_in(record.tag("Event"));
  if (!heading.date) heading.date = year_in(record.tag("Title"));
  return heading;
}

}  // namespace yueqi::vault

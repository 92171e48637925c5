#include "vault/book/build/text_format.h"

#include <algorithm>
#include <charconv>
#include <limits>
#include <ostream>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/xiangqi/board/move_text.h"
#include "vault/book/build/repertoire.h"
#include "vault/notation/glyphs.h"
#include "vault/records/record.h"

namespace yueqi::vault {
namespace {

constexpr std::string_view signature = "yueqi-vault-text";
constexpr int text_version = 2;

using Words = std::span<const std::string_view>;

constexpr std::array<std::string_view, 5> mark_words{"red", "black", "reply", "main", "barred"};  // by bit
constexpr std::array<std::string_view, 3> scope_words{"alone", "rest", "all"};

template <typename Number = std::uint32_t>
Number read_number(std::string_view word, std::int64_t least = 0,
                   std::int64_t most = std::numeric_limits<std::uint32_t>::max()) {
  const auto number = parse_integer(word);
  if (!number || *number < least || *number > most) fail("{} is not a number from {} to {}", quote(word), least, most);
  return static_cast<Number>(*number);
}

std::size_t read_choice(std::string_view word, Words choices) {
  const std::size_t place = std::ranges::find(choices, word) - choices.begin();
  if (place == choices.size()) fail("expected one of {}, not {}", join(choices, ", "), quote(word));
  return place;
}

std::uint64_t read_fingerprint(std::string_view word) {
  std::uint64_t fingerprint = 0;
  const char* end = word.data() + word.size();
  if (word.size() != 16 || std::from_chars(word.data(), end, fingerprint, 16).ptr != end) {
    fail("{} is not a game's fingerprint of 16 hex digits", quote(word));
  }
  return fingerprint;
}

void read_field(Entry& entry, std::string_view name, std::string_view value, std::size_t engines) {
  constexpr std::array<std::string_view, 13> names{"games", "wins",  "draws", "losses", "weight", "twins", "score",
                                                   "eval",  "spent", "nodes", "engine", "of",     "mark"};
  auto& [games, wins, draws, losses, weight] = entry.counts;
  const std::array counts{&games, &wins, &draws, &losses, &weight, &entry.twin_games};
  Finding& finding = entry.finding;
  if (const std::size_t place = read_choice(name, names); place < counts.size()) {
    *counts[place] = read_number(value);
  } else if (name == "score" || name == "eval") {
    (name == "score" ? finding.score : finding.eval) = read_number<std::int16_t>(value, -Finding::mate, Finding::mate);
  } else if (name == "spent" || name == "nodes") {
    (name == "spent" ? finding.nodes : finding.total) = read_number<std::uint64_t>(value, 0, INT64_MAX);
  } else if (name == "engine") {
    finding.engine = read_number<std::uint8_t>(value, 0, static_cast<std::int64_t>(engines));
  } else if (name == "of") {
    finding.scope = static_cast<Finding::Scope>(read_choice(value, scope_words));
  } else {
    entry.marks.bits |= 1 << read_choice(value, mark_words);
  }
}

Entry read_entry(Words words, std::size_t engines) {
  const auto keyword = std::ranges::find(words, "move");
  if (words.end() - keyword < 2) fail("expected a line like 'FEN move h2e2 games 1', not {}", quote(join(words)));
  const Position position = xiangqi::parse_fen(join(Words(words.begin(), keyword))).position;
  Entry entry = make_entry(position, read_move(position, keyword[1]));
  const Words fields(keyword + 2, words.end());
  for (std::size_t at = 0; at < fields.size(); at += 2)
    read_field(entry, fields[at], at + 1 < fields.size() ? fields[at + 1] : "", engines);
  Finding& finding = entry.finding;
  if (!finding.has_eval()) finding.eval = finding.score;
  finding.total = std::max(finding.total, finding.nodes);
  if (finding.bounds_the_rest() && !finding.has_score()) fail("'of' needs a score");
  if (!entry.is_consistent()) fail("a move has more results than games");
  return entry;
}

std::string entry_line(const Entry& entry) {
  const auto [position, move] = as_played(entry);
  const Finding& finding = entry.finding;
  std::string line = formatted("{} move {}", to_fen(position), to_text(move));
  if (entry.counts.frequency() > 0) line += ' ' + counts_text(entry.counts);
  if (entry.twin_games > 0) line += formatted(" twins {}", entry.twin_games);
  line += eval_text(finding);
  if (finding.has_score()) {
    line += formatted(" score {} of {} spent {} engine {}", finding.score, scope_words[static_cast<int>(finding.scope)],
                      finding.nodes, finding.engine);
  }
  for (std::size_t bit = 0; bit < mark_words.size(); ++bit) {
    if (entry.marks.has_any(1 << bit)) line += formatted(" mark {}", mark_words[bit]);
  }
  return line + '\n';
}

// What follows the first word, as it was typed.
std::string_view text_after(std::string_view line, std::u32string_view keyword) {
  Glyphs glyphs(line);
  glyphs.skip_spaces();
  glyphs.skip(keyword);
  glyphs.skip_spaces();
  return trim(glyphs.rest());
}

void write_lines(std::string_view keyword, std::string_view text, std::ostream& stream) {
  for (const std::string_view line : split(text, '\n')) {
    if (!line.empty()) stream << keyword << ' ' << line << '\n';
  }
}

class TextReader {
 public:
  void read_line(std::string_view line) {
    const std::string plain = folded(line);
    const auto words = split_words(plain);
    if (words.empty() || words[0].starts_with('#')) return;
    if (words[0] == signature) return begin(words);
    if (!has_begun_) return;  // a title
    if (has_ended_) fail("there is text after the line 'end'");
    if (words[0] == "end") {
      has_ended_ = true;
    } else if (words[0] == "plies" && words.size() == 2) {
      contents_.plies = read_number<int>(words[1], 0, Record::max_plies);
    } else if (words[0] == "credit") {
      contents_.add_credit_line(text_after(line, U"credit"));
    } else if (words[0] == "engine") {
      const std::size_t next = contents_.engines.size() + 1;
      if (contents_.engine_number(text_after(line, U"engine")) != next) fail("each engine needs a name of its own");
    } else if (words[0] == "rule" && words.size() == 2) {
      std::vector<std::string_view> names;
      for (const RepetitionRuleNames& rule : repetition_rule_names) names.push_back(rule.flag);
      contents_.rule = static_cast<RepetitionRule>(read_choice(words[1], names));
    } else if (words[0] == "repertoire" && words.size() == 2) {
      contents_.repertoire.bits |= 1 + read_choice(words[1], std::array<std::string_view, 3>{"red", "black", "both"});
    } else if (words[0] == "note") {
      if (contents_.entries.empty()) fail("a note belongs under its move");
      contents_.add_note(contents_.entries.back(), text_after(line, U"note"));
    } else if (words[0] == "seen") {
      for (const std::string_view word : Words(words).subspan(1)) contents_.games.push_back(read_fingerprint(word));
    } else {
      contents_.entries.push_back(read_entry(words, contents_.engines.size()));
      contents_.repertoire.bits |= contents_.entries.back().marks.bits & (Marks::red | Marks::black);
    }
  }

  Contents finish() {
    if (!has_ended_) fail("truncated: the last line of a vault's text is 'end'");
    for (const Entry& entry : contents_.entries) {
      if (entry.counts.frequency() > 0 || entry.marks.bits != 0 || entry.finding.has_eval()) continue;
      if (!contents_.note_of(entry).empty()) continue;
      fail("a move needs games, a weight, a score, a mark or a note: {}", trim(entry_line(entry)));
    }
    return std::move(contents_);
  }

 private:
  void begin(Words words) {
    if (has_begun_) fail("a second vault begins here; give each its own file");
    const std::uint32_t version = read_number(words.size() > 1 ? words[1] : "");
    if (version > text_version)
      fail("version {} is newer than this program's {}; upgrade Yueqi", version, text_version);
    has_begun_ = true;
  }

  Contents contents_;
  bool has_begun_ = false;
  bool has_ended_ = false;
};

}  // namespace

void write_vault_text(const Contents& contents, std::ostream& stream) {
  stream << formatted("{} {}\nplies {}\n", signature, text_version, contents.plies);
  write_lines("credit", contents.credit, stream);
  for (const std::string& name : contents.engines) write_lines("engine", name, stream);
  if (contents.rule != Contents().rule) write_lines("rule", names_of(contents.rule).flag, stream);
  write_lines("repertoire", sides_text(contents.repertoire), stream);
  for (const Entry& entry : contents.entries) {
    stream << entry_line(entry);
    write_lines("note", contents.note_of(entry), stream);
  }
  constexpr std::size_t per_line = 6;
  for (std::size_t at = 0; at < contents.games.size(); ++at) {
    const bool ends_line = (at + 1) % per_line == 0 || at + 1 == contents.games.size();
    stream << formatted("{} {:016x}{}", at % per_line == 0 ? "seen" : "", contents.games[at], ends_line ? "\n" : "");
  }
  stream << "end\n";
}

bool is_vault_text(std::string_view text) {
  return has_leading_line(text, [](std::string_view line) { return trim(folded(line)).starts_with(signature); });
}

Contents read_vault_text(std::string_view text) {
  TextReader reader;
  for_each_line(text, [&](std::string_view line, int /*number*/) { reader.read_line(line); });
  return reader.finish();
}

}  // namespace yueqi::vault

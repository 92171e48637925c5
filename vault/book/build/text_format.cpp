#include "vault/book/build/text_format.h"

#include <algorithm>
#include <charconv>
#include <limits>
#include <ostream>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/xiangqi/board/move_text.h"
#include "vault/notation/glyphs.h"
#include "vault/records/record.h"

namespace yueqi::vault {
namespace {

constexpr std::string_view signature = "yueqi-vault-text";
constexpr int text_version = 1;

using Words = std::span<const std::string_view>;

std::uint32_t read_count(std::string_view word, std::int64_t most = std::numeric_limits<std::uint32_t>::max()) {
  const auto count = parse_integer(word);
  if (!count || *count < 0 || *count > most) fail("{} is not a number from 0 to {}", quote(word), most);
  return static_cast<std::uint32_t>(*count);
}

std::uint64_t read_fingerprint(std::string_view word) {
  std::uint64_t fingerprint = 0;
  const char* end = word.data() + word.size();
  if (word.size() != 16 || std::from_chars(word.data(), end, fingerprint, 16).ptr != end) {
    fail("{} is not a game's fingerprint of 16 hex digits", quote(word));
  }
  return fingerprint;
}

Counts read_counts(Words words) {
  constexpr std::array<std::string_view, 5> names{"games", "wins", "draws", "losses", "weight"};
  std::array<std::uint32_t, names.size()> values{};
  for (std::size_t at = 0; at < words.size(); at += 2) {
    const auto name = std::ranges::find(names, words[at]);
    if (name == names.end() || at + 1 == words.size()) {
      fail("expected one of {} and a number, not {}", join(names, ", "), quote(words[at]));
    }
    values[name - names.begin()] = read_count(words[at + 1]);
  }
  const Counts counts{values[0], values[1], values[2], values[3], values[4]};
  if (!counts.is_consistent()) fail("a move needs games or a weight, and no more results than games");
  return counts;
}

Entry read_entry(Words words) {
  const auto keyword = std::ranges::find(words, "move");
  if (words.end() - keyword < 2) fail("expected a line like 'FEN move h2e2 games 1', not {}", quote(join(words)));
  const Position position = xiangqi::parse_fen(join(Words(words.begin(), keyword))).position;
  return make_entry(position, read_move(position, keyword[1]), read_counts({keyword + 2, words.end()}));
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
      contents_.plies = static_cast<int>(read_count(words[1], Record::max_plies));
    } else if (words[0] == "credit") {
      add_credit(line);
    } else if (words[0] == "seen") {
      for (const std::string_view word : Words(words).subspan(1)) contents_.games.push_back(read_fingerprint(word));
    } else {
      contents_.entries.push_back(read_entry(words));
    }
  }

  Contents finish() {
    if (!has_ended_) fail("truncated: the last line of a vault's text is 'end'");
    return std::move(contents_);
  }

 private:
  void begin(Words words) {
    if (has_begun_) fail("a second vault begins here; give each its own file");
    const std::uint32_t version = read_count(words.size() > 1 ? words[1] : "");
    if (version > text_version)
      fail("version {} is newer than this program's {}; upgrade Yueqi", version, text_version);
    has_begun_ = true;
  }

  void add_credit(std::string_view line) {
    Glyphs glyphs(line);
    glyphs.skip_spaces();
    glyphs.skip(U"credit");
    glyphs.skip_spaces();
    contents_.add_credit_line(trim(glyphs.rest()));
  }

  Contents contents_;
  bool has_begun_ = false;
  bool has_ended_ = false;
};

}  // namespace

void write_vault_text(const Contents& contents, std::ostream& stream) {
  stream << formatted("{} {}\nplies {}\n", signature, text_version, contents.plies);
  for (const std::string_view line : split(contents.credit, '\n')) {
    if (!line.empty()) stream << "credit " << line << '\n';
  }
  for (const Entry& entry : contents.entries) {
    const auto [position, move] = as_played(entry);
    stream << formatted("{} move {} {}\n", to_fen(position), to_text(move), counts_text(entry.counts));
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

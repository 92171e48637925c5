#include <algorithm>
#include <array>
#include <utility>

#include "engine/base/text.h"
#include "tools/match/rating/game_pool.h"
#include "vault/records/pgn_headers.h"

namespace yueqi::match {
namespace {

class PgnScanner {
 public:
  PgnScanner(std::string_view text, GamePool& pool) : rest_(text), pool_(pool) {}

  void run() {
    while (!rest_.empty()) {
      switch (rest_.front()) {
        case '[': read_tag(); break;
        case '{': skip_comment(); break;
        case ';':
        case '%': skip(rest_.find('\n')); break;
        case '(':
          ++depth_;
          skip(1);
          break;
        case ')':
          depth_ -= depth_ > 0;
          skip(1);
          break;
        default: ends_word(rest_.front()) ? skip(1) : read_word();
      }
    }
    finish();
  }

 private:
  enum Tag : std::uint8_t { red, black, result, fen };

  static bool ends_word(char byte) {
    return static_cast<unsigned char>(byte) <= ' ' || byte == '.' || byte == '{' || byte == '(' || byte == ')' ||
           byte == '[' || byte == ';';
  }

  void skip(std::size_t bytes) { rest_.remove_prefix(std::min(bytes, rest_.size())); }

  // One that is never closed ends where the next tags begin.
  void skip_comment() {
    game_.has_comments = true;
    std::size_t end = 1;
    for (; end < rest_.size() && rest_[end] != '}'; ++end) {
      if (rest_[end] == '\n' && rest_.substr(end).starts_with("\n\n[")) break;
    }
    skip(end + 1);
  }

  void read_tag() {
    vault::Glyphs glyphs(rest_);
    const std::optional<vault::Header> tag = vault::scan_tag(glyphs);
    if (!tag) return skip(1);
    rest_ = glyphs.rest();
    constexpr std::array<std::string_view, 4> names{"Red", "Black", "Result", "FEN"};
    const std::size_t kind = std::ranges::find(names, tag->name) - names.begin();
    const bool is_known = kind < names.size();
    // A game may be tags alone.
    if (has_words_ || (is_known && has_tag_[kind])) finish();
    has_tags_ = true;
    if (is_known) has_tag_[kind] = true;
    if (kind == red || kind == black) game_.players[kind] = tag->value;
    if (kind == result) game_.result = result_of(tag->value);
    if (kind == fen) game_.fen = tag->value;
    // In checkers each army has a tag, in playing order.
    if (tag->name.size() == 5 && tag->name.starts_with("Army")) armies_.push_back(tag->value);
  }

  static vault::Result result_of(std::string_view word) {
    if (word == "1-0") return vault::Result::red_wins;
    if (word == "0-1") return vault::Result::black_wins;
    if (word == "1/2-1/2") return vault::Result::draw;
    return vault::parse_result(word).value_or(vault::Result::unknown);
  }

  void read_word() {
    const std::string_view word = rest_.substr(0, std::ranges::find_if(rest_, ends_word) - rest_.begin());
    skip(word.size());
    has_words_ = true;
    if (depth_ > 0 || word.front() == '$' || word == "*" || has_ended_) return;
    if (word == "1-0" || word == "0-1" || word == "1/2-1/2") {
      game_.result = result_of(word);
      has_ended_ = true;
    } else if (!rest_.starts_with('.') || !std::ranges::all_of(word, [](char byte) { return vault::is_digit(byte); })) {
      game_.moves.add_move(word.substr(0, word.find_last_not_of("!?") + 1));
    }
  }

  void finish() {
    if (!armies_.empty()) game_.players = std::exchange(armies_, {});
    if (has_tags_) pool_.add(game_);
    game_ = {};
    has_tag_ = {};
    has_tags_ = has_words_ = has_ended_ = false;
    depth_ = 0;
  }

  std::string_view rest_;
  GamePool& pool_;
  PlayedGame game_;
  std::vector<std::string> armies_;
  std::array<bool, 4> has_tag_{};
  bool has_tags_ = false;
  bool has_words_ = false;
  bool has_ended_ = false;
  int depth_ = 0;  // of variations
};

}  // namespace

void scan_pgn(std::string_view text, GamePool& pool) { PgnScanner(text, pool).run(); }

}  // namespace yueqi::match

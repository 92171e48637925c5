// Splits PGN and bare move text into games, and tells titles and adverts from moves.
#include <algorithm>
#include <utility>

#include "engine/base/format.h"
#include "vault/records/pgn_game.h"

namespace yueqi::vault {
namespace {

using Type = Token::Type;

constexpr std::size_t max_tokens = 3 * Record::max_nodes;
constexpr std::size_t max_headers = 1000;

bool has_type(std::span<const Token> tokens, Type type) {
  return std::ranges::find(tokens, type, &Token::type) != tokens.end();
}

// Whether a line with unknown words may be damaged move text, and so must not be passed over.
bool may_hold_moves(std::span<const Token> line) {
  const bool is_numbered = line[0].type == Type::number && line[0].value < 1000 && line[0].text.ends_with('.') &&
                           line[1].type != Type::number;
  const auto word = std::ranges::find(line, Type::unknown, &Token::type);
  return is_numbered || has_type(line, Type::move) || (line.size() <= 3 && resembles_move(word->text));
}

// Whether the line has an unknown word, other than in an advert after the end of a game.
bool has_stray_words(std::span<const Token> line, bool has_moves) {
  for (const Token& token : line) {
    has_moves |= token.type == Type::move;
    if (token.type == Type::result && has_moves) return false;
    if (token.type == Type::unknown) return true;
  }
  return false;
}

// Whether doubted text is a game's damaged beginning and no title: "1." and a near miss, or a run of moves.
bool is_damaged_start(std::span<const Token> tokens) {
  if (std::ranges::count(tokens, Type::move, &Token::type) >= 3) return true;
  return tokens.size() > 1 && tokens[0].type == Type::number && tokens[0].value == 1 &&
         (tokens[1].type == Type::move || resembles_move(tokens[1].text));
}

// Header lines alone, such as "Date: ..." in a title or an advert, make no game.
bool makes_a_game(const std::vector<Header>& headers) {
  return std::ranges::any_of(headers, [](const Header& header) { return header.is_tag || header.name == "FEN"; });
}

class Splitter {
 public:
  Splitter(std::string_view text, GameSink& sink) : glyphs_(text), sink_(sink) {}

  void run() {
    while (!glyphs_.done()) {
      read_line();
      glyphs_.skip('\n');
    }
    finish();
  }

 private:
  void read_line() {
    glyphs_.skip_spaces();
    if (glyphs_.at_line_end()) {
      after_gap_ = true;
      return;
    }
    if (glyphs_.peek() == '%') return glyphs_.skip_bytes(glyphs_.rest_of_line().size());
    bool is_move_list = false;
    if (auto header = scan_header_line(glyphs_)) {
      is_move_list = header->starts_move_list;
      add_header(std::move(*header));
    }
    while (!glyphs_.at_line_end()) read_stretch(is_move_list);
    // A move list that has begun on its line ends with it.
    if (is_move_list && has_moves_) finish();
  }

  // Reads tags, then tokens up to the end of the line or of the game.
  void read_stretch(bool is_move_list) {
    for (skip_separators(glyphs_); auto tag = scan_tag(glyphs_); skip_separators(glyphs_)) add_header(std::move(*tag));
    if (glyphs_.skip(U"START{")) in_block_ = true;
    const Glyphs start = glyphs_;
    scan_tokens();
    if (line_.empty()) return;
    const bool is_heading = !has_moves_ && line_.size() == 3 && line_[0].type == Type::open;  // such as "(2)"
    if (is_heading) return;
    if (is_move_list || depth_ > 0 || !has_stray_words(line_, has_moves_)) return add_tokens();

    const bool doubtful = may_hold_moves(line_);
    if (has_moves_ && doubtful) return add_tokens();
    if (doubtful && doubted_.size() < max_tokens) doubted_.insert(doubted_.end(), line_.begin(), line_.end());
    const bool is_rule = std::ranges::none_of(glyphs_.since(start), [](char c) { return is_letter(c) || (c & 0x80); });
    if (!has_moves_ || is_rule || !game_.ignored_text.empty()) return;
    game_.ignored_text = glyphs_.since(start);
    ignored_is_apart_ = after_gap_;
  }

  void scan_tokens() {
    line_.clear();
    bool is_prose = false;
    for (skip_separators(glyphs_); !glyphs_.at_line_end(); skip_separators(glyphs_)) {
      if (in_block_ && glyphs_.skip(U"}END")) {
        in_block_ = false;
        return line_.push_back({Type::result});
      }
      if (Glyphs ahead = glyphs_; !line_.empty() && !is_prose && scan_tag(ahead)) return;
      // A brace in a title opens no comment.
      if (is_prose && !has_moves_ && glyphs_.skip('{')) continue;
      line_.push_back(scan_token(glyphs_));
      is_prose |= line_.back().type == Type::unknown;
      if (line_.size() > max_tokens) return;
    }
  }

  void add_header(Header header) {
    const bool repeats = std::ranges::find(game_.headers, header.name, &Header::name) != game_.headers.end();
    const bool is_closing_line = !header.is_tag && header.name == "Result" && !repeats;
    // Within one block a tag may be repeated by mistake.
    const bool starts_again = repeats && (after_gap_ || (header.name == "FEN" && !header.is_tag));
    const bool follows_title = !makes_a_game(game_.headers) && (header.is_tag || game_.headers.empty());
    if (has_moves_ ? !is_closing_line : starts_again || follows_title) finish();
    after_gap_ = false;
    if (game_.headers.size() == max_headers) {
      game_.fault = formatted("the game has more than the limit of {} tags", max_headers);
    } else {
      game_.headers.push_back(std::move(header));
    }
  }

  void add_tokens() {
    after_gap_ = false;
    std::size_t moves_end = line_.size();
    while (moves_end > 0 && line_[moves_end - 1].type != Type::move) --moves_end;
    for (std::size_t at = 0; at < line_.size(); ++at) {
      const Token& token = line_[at];
      if (token.type == Type::number && depth_ == 0) see_number(token.value);
      if (token.type == Type::move) see_move();
      // "1)" is a move number.
      if (token.type == Type::close && depth_ == 0 && at > 0 && line_[at - 1].type == Type::number) continue;
      if (token.type == Type::open) ++depth_;
      if (token.type == Type::close && depth_ > 0) --depth_;
      if (token.type != Type::number) keep(token);
      if (token.type != Type::result || depth_ > 0) continue;
      game_.ignored_text = {};
      if (in_block_) continue;
      while (at + 1 < line_.size() && line_[at + 1].type == Type::comment) keep(line_[++at]);
      finish();
      if (at >= moves_end) return;  // the rest is an advert
    }
  }

  void see_number(int number) {
    if (number == 1 && has_moves_ && last_number_ > 1) finish();
    // Whatever stood above move 1 was a title.
    if (number == 1 && last_number_ != 1 && !is_damaged_start(doubted_)) doubted_.clear();
    last_number_ = number;
  }

  // Text that was passed over turns out to lie among the moves, where it is an error.
  void see_move() {
    // In a list of bare, unnumbered games, only the next one's title parts them.
    if (!game_.ignored_text.empty() && ignored_is_apart_ && game_.headers.empty() && last_number_ == 0) finish();
    restore_doubted();
    if (!game_.ignored_text.empty()) keep({Type::unknown, std::exchange(game_.ignored_text, {})});
    has_moves_ = true;
  }

  void restore_doubted() {
    for (const Token& token : doubted_) keep(token);
    doubted_.clear();
  }

  void keep(const Token& token) {
    if (game_.tokens.size() < max_tokens) return game_.tokens.push_back(token);
    if (game_.fault.empty()) game_.fault = formatted("the game has more than the limit of {} words", max_tokens);
  }

  void finish() {
    if (has_moves_ || makes_a_game(game_.headers) || is_damaged_start(doubted_) ||
        has_type(game_.tokens, Type::unclosed_comment)) {
      restore_doubted();
      if (ignored_is_apart_) game_.ignored_text = {};
      if (in_block_ && game_.fault.empty()) game_.fault = "truncated: START{ has no }END";
      sink_.add([&](Warnings& warnings) { return build_record(game_, warnings); });
    }
    game_.headers.clear();
    game_.tokens.clear();
    game_.fault.clear();
    game_.ignored_text = {};
    doubted_.clear();
    has_moves_ = in_block_ = false;
    depth_ = last_number_ = 0;
  }

  Glyphs glyphs_;
  GameSink& sink_;
  GameText game_;
  std::vector<Token> line_;
  std::vector<Token> doubted_;  // lines before the first move that are either a title or damaged moves
  bool has_moves_ = false;
  bool in_block_ = false;          // between PlayOK's START{ and }END
  bool after_gap_ = false;         // a blank line has come since the last header or token
  bool ignored_is_apart_ = false;  // and one came before the ignored text, as before a title
  int depth_ = 0;
  int last_number_ = 0;
};

}  // namespace

void read_pgn(std::string_view text, GameSink& sink) { Splitter(text, sink).run(); }

}  // namespace yueqi::vault

// Splits PGN and bare move text into games, and tells titles and adverts from moves.
#include <algorithm>
#include <utility>

#include "engine/base/format.h"
#include "engine/base/text.h"
#include "vault/records/pgn_game.h"
#include "vault/records/prose.h"
#include "vault/records/quoted_moves.h"
#include "vault/records/rows.h"
#include "vault/records/start_text.h"

namespace yueqi::vault {
namespace {

using Type = Token::Type;

constexpr std::size_t max_tokens = 3 * Record::max_nodes;
constexpr std::size_t max_headers = 1000;

bool has_type(std::span<const Token> tokens, Type type) {
  return std::ranges::find(tokens, type, &Token::type) != tokens.end();
}

bool has_style(const Token& token, RelativeMove::Style style) {
  const auto* move = std::get_if<RelativeMove>(&token.move);
  return token.type == Type::move && move != nullptr && move->style == style;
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
    settle_labelled_fen();
    finish();
  }

 private:
  void read_line() {
    glyphs_.skip_spaces();
    if (glyphs_.at_line_end()) {
      after_gap_ = true;
      return;
    }
    if (glyphs_.peek() == '%' || read_row()) return glyphs_.skip_bytes(glyphs_.rest_of_line().size());
    bool is_move_list = false;
    if (auto header = scan_header_line(glyphs_)) {
      is_move_list = header->starts_move_list;
      // A heading above a list of positions is no game.
      if (header->name != "FEN" || !header->value.empty() || !header->fault.empty()) add_header(std::move(*header));
    } else {
      is_move_list = read_labelled_fen();
    }
    while (!glyphs_.at_line_end()) read_stretch(is_move_list);
    // A move list that has begun on its line ends with it.
    if (is_move_list && has_moves_) finish();
  }

  // Takes a line that is a position or a game by itself. Returns whether it is.
  bool read_row() {
    const bool follows_row = std::exchange(after_row_, false);
    std::optional<WrittenPosition> row = depth_ == 0 ? position_row(glyphs_.rest_of_line()) : std::nullopt;
    if (!row && !has_moves_ && labelled_fen_.empty() && glyphs_.peek() != '[' && !makes_a_game(game_.headers))
      row = list_.next_row(glyphs_.rest());
    if (!row || (row->is_link ? !follows_row && is_advert() : has_moves_ && !row->id.empty())) return false;
    const bool is_game = !row->line.moves.empty() || !row->fault.empty();
    if (row->is_link && !is_game && has_moves_) return false;
    after_row_ = true;
    settle_labelled_fen();
    if (row->is_link && !is_game) {
      labelled_fen_ = row->line.fen;
      labelled_is_address_ = !follows_row;
      return true;
    }
    if (!row->line.fen.empty()) add_header({"FEN", row->line.fen});
    const bool has_title = std::ranges::count(game_.headers, "Title", &Header::name) > 0;
    if (!row->id.empty() && !has_title) add_header({"Title", row->id});
    doubted_.clear();
    add_row_tokens(*row, game_);
    has_moves_ = is_game;
    if (is_game) finish();
    return true;
  }

  // Right after a game, a web address is one.
  bool is_advert() const { return !after_gap_ && (has_moves_ || (sink_.count() > 0 && game_.headers.empty())); }

  // Takes a line that holds a FEN among other words, up to its moves if it has any. Returns whether it has.
  bool read_labelled_fen() {
    if (glyphs_.rest().starts_with("[FEN \"")) return false;
    const auto found = depth_ == 0 ? find_fen(glyphs_.rest()) : std::nullopt;
    if (Glyphs tag = glyphs_; !found || scan_tag(tag)) return false;
    // The FEN may be in a comment, or among moves.
    for (Glyphs label(found->label); skip_separators(label), !label.done();) {
      const Token token = scan_token(label);
      if (token.type == Type::unclosed_comment || token.text.starts_with('{') || token.type == Type::comment ||
          (token.type == Type::move && has_moves_) || (token.type == Type::result && has_moves_)) {
        return false;
      }
    }
    const bool is_address = found->label.find("://") != std::string_view::npos;
    if (is_address && is_advert()) return false;

    Glyphs rest(found->rest);
    rest.skip_spaces();
    const bool has_move_list = rest.skip(U"moves") || rest.rest().starts_with("1.");
    settle_labelled_fen();
    if (has_moves_ && has_move_list) finish();
    labelled_fen_ = found->fen;
    labelled_is_address_ = is_address;
    const Glyphs start = glyphs_;
    glyphs_ = rest;
    if (has_move_list) return true;
    glyphs_.skip_bytes(glyphs_.rest_of_line().size());
    if (has_moves_) pass_over(glyphs_.since(start));
    return false;
  }

  // A labelled FEN that no move follows is a game of its own, as in a list of problems.
  void settle_labelled_fen() {
    if (labelled_is_address_ && (has_moves_ || sink_.count() > 0)) labelled_fen_.clear();
    if (labelled_fen_.empty()) return;
    if (has_moves_) begin_at_labelled_fen();
    game_.labelled_fen = std::exchange(labelled_fen_, {});
    finish();
  }

  // Its line was no prose of the game before.
  void begin_at_labelled_fen() {
    game_.ignored_text = {};
    finish();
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
    if (is_move_list || (depth_ == 0 && !has_stray_words(line_, has_moves_))) return add_tokens();

    const bool doubtful = depth_ > 0 || (may_hold_moves(line_) && !(has_moves_ && is_sentence(line_)));
    if (doubtful && (has_moves_ || depth_ > 0 || opens_game())) {
      gather_prose(line_);
      return add_tokens();
    }
    if (doubtful && doubted_.size() < max_tokens) doubted_.insert(doubted_.end(), line_.begin(), line_.end());
    const bool is_rule = std::ranges::none_of(glyphs_.since(start), [](char c) { return is_letter(c) || (c & 0x80); });
    if (!has_moves_ || is_rule) return;
    pass_over(glyphs_.since(start));
    // Such a line is no advert, wherever it stands.
    if (has_type(line_, Type::move)) ignored_has_moves_ = true;
  }

  // Whether the line begins with "1." and a move, and has another.
  bool opens_game() const {
    return line_.size() > 2 && line_[0].type == Type::number && line_[0].value == 1 && line_[1].type == Type::move &&
           std::ranges::count(line_, Type::move, &Token::type) >= 2;
  }

  // Whether these words lie among the moves or after them shows only later.
  void pass_over(std::string_view line) {
    if (game_.ignored_text.empty()) {
      ignored_is_apart_ = after_gap_;
      ignored_has_moves_ = false;
      game_.ignored_text = line;
    } else {
      game_.ignored_text = {game_.ignored_text.begin(), line.end()};
    }
  }

  void scan_tokens() {
    line_.clear();
    bool is_prose = false;
    for (skip_separators(glyphs_); !glyphs_.at_line_end(); skip_separators(glyphs_)) {
      if (in_block_ && glyphs_.skip(U"}END")) {
        in_block_ = false;
        line_.push_back({Type::result});
        break;
      }
      if (Glyphs ahead = glyphs_; !line_.empty() && !is_prose && scan_tag(ahead)) break;
      // A brace in a title opens no comment.
      if (is_prose && !has_moves_ && glyphs_.skip('{')) continue;
      line_.push_back(scan_token(glyphs_));
      is_prose |= line_.back().type == Type::unknown;
      if (line_.size() > max_tokens) break;
    }
    // C25 is also the code of an opening. It is a move only after a number or another move, or in a line of moves.
    const bool has_company = std::ranges::count(line_, Type::move, &Token::type) > 1 && !is_prose;
    for (std::size_t at = 0; at < line_.size(); ++at) {
      const Type before = at > 0 ? line_[at - 1].type : has_moves_ ? Type::move : Type::unknown;
      if (!has_company && (before == Type::unknown || (is_prose && !has_moves_)) &&
          has_style(line_[at], RelativeMove::Style::signless_wxf)) {
        line_[at].type = Type::unknown;
      }
    }
  }

  void add_header(Header header) {
    const bool repeats = std::ranges::find(game_.headers, header.name, &Header::name) != game_.headers.end();
    const bool is_closing_line = !header.is_tag && header.name == "Result" && !repeats;
    // Within one block a tag may be repeated by mistake.
    const bool starts_again = repeats && (after_gap_ || (header.name == "FEN" && !header.is_tag));
    const bool follows_title = !makes_a_game(game_.headers) && (header.is_tag || game_.headers.empty());
    if (has_moves_ && !is_closing_line && !labelled_fen_.empty()) game_.ignored_text = {};
    if (has_moves_ ? !is_closing_line : starts_again || follows_title) {
      if (!has_moves_ && makes_a_game(game_.headers)) settle_labelled_fen();
      finish();
    }
    after_gap_ = false;
    if (game_.fault.empty()) game_.fault = header.fault;
    if (game_.headers.size() == max_headers) {
      game_.fault = sentence("the game has more than the limit of {} tags", max_headers);
    } else {
      game_.headers.push_back(std::move(header));
    }
  }

  void add_tokens() {
    after_gap_ = false;
    std::size_t moves_end = line_.size();
    while (moves_end > 0 && line_[moves_end - 1].type != Type::move) --moves_end;
    for (std::size_t at = 0; at < line_.size(); ++at) {
      Token& token = line_[at];
      if (token.type == Type::number && depth_ == 0) see_number(token.value);
      if (token.type == Type::move) {
        see_move();
        token.value = number_before(at);
      }
      // "1)" is a move number.
      if (token.type == Type::close && depth_ == 0 && at > 0 && line_[at - 1].type == Type::number) continue;
      if (token.type == Type::open) ++depth_;
      if (token.type == Type::close && depth_ > 0) --depth_;
      if (token.type != Type::number) keep(token);
      if (token.type != Type::result || depth_ > 0) continue;
      // Words between the last move and the result are a comment on it.
      if (const auto text = std::exchange(game_.ignored_text, {}); !text.empty()) keep(prose_token(text));
      if (!has_moves_) game_.labelled_fen = labelled_fen_;
      labelled_fen_.clear();
      if (in_block_) continue;
      while (at + 1 < line_.size() && line_[at + 1].type == Type::comment) keep(line_[++at]);
      finish();
      if (at >= moves_end) return;  // the rest is an advert
    }
  }

  // The move number before a token of the line, or 0. A number without its dot may be a clock's.
  int number_before(std::size_t at) const {
    const bool has_sign = at > 0 && (line_[at - 1].type == Type::ellipsis || line_[at - 1].type == Type::close);
    at -= has_sign;
    if (at == 0 || line_[at - 1].type != Type::number) return 0;
    const std::string written = folded(line_[at - 1].text);
    return has_sign || written.ends_with('.') || written.ends_with("、") ? line_[at - 1].value : 0;
  }

  void see_number(int number) {
    if (number == 1 && has_moves_ && !labelled_fen_.empty()) begin_at_labelled_fen();
    if (number == 1 && has_moves_ && last_number_ > 1) finish();
    // Whatever stood above move 1 was a title.
    if (number == 1 && last_number_ != 1 && !is_damaged_start(doubted_)) doubted_.clear();
    last_number_ = number;
  }

  // Text that was passed over turns out to lie among the moves, where it is a comment or else an error.
  void see_move() {
    if (has_moves_ && last_number_ == 0 && !labelled_fen_.empty()) begin_at_labelled_fen();
    // In a list of bare, unnumbered games, only the next one's title parts them.
    if (!game_.ignored_text.empty() && ignored_is_apart_ && game_.headers.empty() && last_number_ == 0) finish();
    if (!has_moves_) game_.labelled_fen = labelled_fen_;
    labelled_fen_.clear();
    restore_doubted();
    if (const std::string_view text = std::exchange(game_.ignored_text, {}); !text.empty()) {
      // Move numbers will tell whether a move is missing here.
      const bool is_prose = reads_as_prose(text) || (last_number_ > 1 && text.find("\uFFFD") == std::string_view::npos);
      keep(is_prose ? prose_token(text) : Token{Type::unknown, text});
    }
    has_moves_ = true;
  }

  void restore_doubted() {
    for (const Token& token : doubted_) keep(token);
    doubted_.clear();
  }

  void keep(const Token& token) {
    if (game_.tokens.size() < max_tokens) return game_.tokens.push_back(token);
    if (game_.fault.empty()) game_.fault = sentence("the game has more than the limit of {} words", max_tokens);
  }

  void finish() {
    if (has_moves_ || makes_a_game(game_.headers) || !game_.labelled_fen.empty() || is_damaged_start(doubted_) ||
        has_type(game_.tokens, Type::unclosed_comment)) {
      restore_doubted();
      if (ignored_is_apart_ && !ignored_has_moves_) game_.ignored_text = {};
      if (in_block_ && game_.fault.empty()) game_.fault = sentence("truncated: START{{ has no }}END");
      gather_quoted_moves(game_.tokens);
      sink_.add_game([&](Sentences& warnings) {
        if (Sentence doubt = list_.take_doubt(); !doubt.empty()) warnings.push_back(std::move(doubt));
        return build_record(game_, warnings);
      });
    }
    game_.headers.clear();
    game_.tokens.clear();
    game_.texts.clear();
    game_.fault = {};
    game_.labelled_fen.clear();
    game_.ignored_text = {};
    doubted_.clear();
    has_moves_ = in_block_ = false;
    depth_ = last_number_ = 0;
  }

  Glyphs glyphs_;
  GameSink& sink_;
  GameText game_;
  GameList list_;
  std::vector<Token> line_;
  std::vector<Token> doubted_;  // lines before the first move that are either a title or damaged moves
  std::string labelled_fen_;    // met in a line of words, and not yet given to a game
  bool has_moves_ = false;
  bool in_block_ = false;          // between PlayOK's START{ and }END
  bool after_gap_ = false;         // a blank line has come since the last header or token
  bool ignored_is_apart_ = false;  // and one came before the ignored text, as before a title
  bool ignored_has_moves_ = false;
  bool after_row_ = false;
  bool labelled_is_address_ = false;
  int depth_ = 0;
  int last_number_ = 0;
};

}  // namespace

void read_pgn(std::string_view text, GameSink& sink) { Splitter(text, sink).run(); }

}  // namespace yueqi::vault

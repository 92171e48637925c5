#include "vault/records/pgn_game.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "engine/base/error.h"
#include "engine/base/text.h"

namespace yueqi::vault {
namespace {

using Type = Token::Type;

bool opens_with_ellipsis(const GameText& game) {
  const auto first = std::ranges::find_if(
      game.tokens, [](const Token& token) { return token.type == Type::move || token.type == Type::ellipsis; });
  return first != game.tokens.end() && first->type == Type::ellipsis;
}

xiangqi::Fen read_start(const GameText& game) {
  std::string_view text;
  for (const Header& header : game.headers) {
    if (header.name != "FEN" || header.value.empty()) continue;
    if (!text.empty() && text != header.value) fail("bad start position: there are two different FENs");
    text = header.value;
  }
  try {
    // "1..." gives Black the move only where no FEN names the side.
    if (opens_with_ellipsis(game) && trim(folded(text)).find_first_of(" \n") == std::string_view::npos) {
      return parse_written_fen(formatted("{} b", text.empty() ? split_words(xiangqi::start_fen)[0] : text));
    }
    return text.empty() || text == xiangqi::start_fen ? standard_start() : parse_written_fen(text);
  } catch (const Error& error) {
    fail("bad start position: {}", error.what());
  }
}

Record read_headers(const GameText& game, Warnings& warnings) {
  constexpr std::array<std::string_view, 5> implied{"FEN", "Format", "Game", "SetUp", "Variant"};
  for (const Header& header : game.headers) {
    if (header.is_cut_off) fail("truncated: the tag {} is not closed", quote(header.name));
  }
  Record record(read_start(game));
  for (const Header& header : game.headers) {
    const auto [name, value] = std::tie(header.name, header.value);
    if (name == "Result") {
      const auto result = parse_result(value);
      if (!result && !value.empty()) warnings.push_back(formatted("the result {} is not understood", quote(value)));
      record.result = result.value_or(Result::unknown);
    } else if (std::ranges::find(implied, name) == implied.end()) {
      record.set_tag(name, value);
    }
  }
  return record;
}

// Plays the tokens into a record.
class TreeBuilder {
 public:
  TreeBuilder(Record record, int first_rank)
      : record_(std::move(record)),
        first_rank_(first_rank),
        line_{record_.start().position, record_.start().position} {}

  void play(const std::vector<Token>& tokens) {
    for (const Token& token : tokens) take(token);
    if (!outer_lines_.empty()) fail("ply {}: truncated: a variation is not closed", ply());
  }

  Record& record() { return record_; }
  Warnings& warnings() { return warnings_; }

 private:
  struct Line {
    Position position;
    Position before;  // the last move
    Record::NodeId node = Record::root;
    bool has_move = false;
    bool is_dead = false;  // after a faulty move
  };

  int ply() const { return record_.node(line_.node).ply + 1; }

  void take(const Token& token) {
    if (token.type == Type::open) return open();
    if (token.type == Type::close) return close();
    if (token.type == Type::unclosed_comment) fail("ply {}: truncated: a comment is not closed", ply());
    if (line_.is_dead) return;
    switch (token.type) {
      case Type::move: return move(token);
      case Type::comment: return comment(token.text);
      case Type::result: return result(static_cast<Result>(token.value));
      case Type::unknown: return reject(formatted("{} is not a move", quote(token.text)));
      case Type::nag:
        if (line_.has_move && token.value != 0) record_.notes(line_.node).nags.push_back(token.value);
        return;
      default: return;
    }
  }

  void reject(std::string_view cause) {
    reject_move(outer_lines_.empty(), ply(), cause, warnings_);
    line_.is_dead = true;
  }

  void move(const Token& token) {
    Move found{};
    try {
      found = resolve(line_.position, {token.text, token.move}, first_rank_);
    } catch (const Error& error) {
      return reject(error.what());
    }
    line_.node = record_.add(line_.node, found);
    record_.notes(line_.node).preface = std::exchange(preface_, {});
    line_.before = line_.position;
    line_.position.make(found);
    line_.has_move = true;
  }

  void comment(std::string_view text) {
    if (line_.has_move || outer_lines_.empty()) return record_.add_comment(line_.node, text);
    if (!preface_.empty()) preface_ += ' ';
    preface_ += trim(text);
  }

  void result(Result stated) {
    if (!outer_lines_.empty() || stated == Result::unknown) return;
    if (record_.result != Result::unknown && record_.result != stated) {
      warnings_.push_back(formatted("the Result tag says {}, but the moves end with {}, which is kept",
                                    result_text(record_.result), result_text(stated)));
    }
    record_.result = stated;
  }

  void open() {
    if (std::ssize(outer_lines_) == Record::max_nesting) {
      fail("ply {}: variations nest deeper than the limit of {}", ply(), Record::max_nesting);
    }
    outer_lines_.push_back(line_);
    if (line_.is_dead) return;
    if (!line_.has_move) return reject("no move comes before it");
    line_ = {line_.before, line_.before, record_.node(line_.node).parent};
  }

  void close() {
    if (outer_lines_.empty()) fail("ply {}: ')' closes no variation", ply());
    line_ = outer_lines_.back();
    outer_lines_.pop_back();
    if (!preface_.empty()) record_.add_comment(line_.node, std::exchange(preface_, {}));
  }

  Record record_;
  int first_rank_;
  Line line_;
  std::vector<Line> outer_lines_;
  std::string preface_;
  Warnings warnings_;
};

// Some sites count ranks from 1. A game is read so only if it fails otherwise, and is legal that way from end to end.
TreeBuilder build_tree(const Record& empty, const std::vector<Token>& tokens) {
  TreeBuilder usual(empty, 0);
  try {
    usual.play(tokens);
    return usual;
  } catch (const Error& error) {
    TreeBuilder shifted(empty, 1);
    const int enough = std::max(usual.record().size(), 2);
    try {
      shifted.play(tokens);
    } catch (const Error& other) {
      if (shifted.record().size() > enough + 2) fail("{} (counting ranks from 1)", other.what());
      throw error;
    }
    if (shifted.record().size() <= enough) throw;
    shifted.warnings().emplace_back("ranks were read as 1 to 10, since the moves are illegal with ranks 0 to 9");
    return shifted;
  }
}

}  // namespace

Record build_record(const GameText& game, Warnings& warnings) {
  if (!game.fault.empty()) fail("{}", game.fault);
  TreeBuilder tree = build_tree(read_headers(game, warnings), game.tokens);
  warnings.insert(warnings.end(), tree.warnings().begin(), tree.warnings().end());
  if (!game.ignored_text.empty()) {
    warnings.push_back(formatted("the text after the last move is ignored: {}", quote(game.ignored_text)));
  }
  return std::move(tree.record());
}

}  // namespace yueqi::vault

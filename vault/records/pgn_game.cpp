#include "vault/records/pgn_game.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "vault/notation/position_line.h"
#include "vault/records/move_numbers.h"
#include "vault/records/start_text.h"
#include "vault/records/tree_builder.h"

namespace yueqi::vault {
namespace {

using Type = Token::Type;

std::string_view header_value(const GameText& game, std::string_view name) {
  const auto found = std::ranges::find(game.headers, name, &Header::name);
  return found == game.headers.end() ? std::string_view{} : found->value;
}

bool header_has(const GameText& game, std::string_view name, std::string_view word) {
  return lower_case(header_value(game, name)).find(word) != std::string::npos;
}

bool opens_with_ellipsis(const GameText& game) {
  const auto first = std::ranges::find_if(
      game.tokens, [](const Token& token) { return token.type == Type::move || token.type == Type::ellipsis; });
  return first != game.tokens.end() && first->type == Type::ellipsis;
}

// Empty if there is none.
std::string_view stated_fen(const GameText& game) {
  std::string_view text;
  for (const Header& header : game.headers) {
    if (header.name != "FEN" || header.value.empty()) continue;
    if (!text.empty() && text != header.value) fail("bad start position: there are two different FENs");
    text = header.value;
  }
  return text;
}

// A FEN under a label or in a tag that we do not know.
std::string unstated_fen(const GameText& game) {
  for (const Header& header : game.headers) {
    if (header.name == "FEN" || header.value.size() < 19) continue;
    if (const auto found = find_fen(header.name + ' ' + header.value)) return found->fen;
  }
  return game.labelled_fen;
}

xiangqi::Fen read_start(const GameText& game, std::string_view text) {
  try {
    // "1..." gives Black the move only where no FEN names the side.
    if (opens_with_ellipsis(game) && trim(folded(text)).find_first_of(" \n") == std::string_view::npos) {
      return parse_written_fen(formatted("{} b", text.empty() ? split_words(xiangqi::start_fen)[0] : text));
    }
    return text.empty() || text == xiangqi::start_fen ? standard_start() : parse_written_fen(text);
  } catch (const Error& error) {
    fail("bad start position: {}", error);
  }
}

Record read_headers(const GameText& game, std::string_view fen, Sentences& warnings) {
  constexpr std::array<std::string_view, 5> implied{"FEN", "Format", "Game", "SetUp", "Variant"};
  Record record(read_start(game, fen));
  for (const Header& header : game.headers) {
    const auto [name, value] = std::tie(header.name, header.value);
    if (name == "Result") {
      const auto result = parse_result(value);
      if (!result && !value.empty()) warnings.push_back(sentence("the result {} is not understood", quote(value)));
      record.result = result.value_or(Result::unknown);
    } else if (std::ranges::find(implied, name) == implied.end()) {
      record.set_tag(name, value);
    }
  }
  return record;
}

// What the tags and the moves say about the notation.
struct Clues {
  Dialect dialect;
  bool may_be_vietnamese = false;  // every move is one in WXF too
  bool has_ranks = false;
};

Clues clues_of(const GameText& game) {
  Clues clues;
  bool is_algebraic = false;
  for (const Token& token : game.tokens) {
    if (token.type != Type::move) continue;
    if (const auto* move = std::get_if<RelativeMove>(&token.move)) {
      clues.dialect.is_vietnamese |= move->style == RelativeMove::Style::vietnamese;
      clues.dialect.is_old_wxf |= move->style == RelativeMove::Style::old_wxf;
      clues.may_be_vietnamese |= move->style == RelativeMove::Style::wxf && as_vietnamese(token.text);
    } else {
      clues.has_ranks = true;
      is_algebraic |= std::get<BoardMove>(token.move).kind.has_value();
    }
  }
  clues.dialect.is_vietnamese |= header_has(game, "Format", "viet");
  clues.may_be_vietnamese &= !clues.dialect.is_vietnamese && !header_has(game, "Format", "wxf");
  // XBoard, which counts ranks from 0, writes the variant in lower case.
  const bool is_from_site = header_has(game, "Site", "pychess") || header_has(game, "Event", "pychess") ||
                            header_has(game, "Site", "lixiangqi");
  clues.dialect.first_rank = is_algebraic ? is_from_site || header_value(game, "Variant") == "Xiangqi"
                                          : is_from_site && header_value(game, "Format").empty();
  return clues;
}

struct Attempt {
  Attempt(const Record& empty, const Dialect& dialect, const GameText& game) : tree(empty, dialect) {
    try {
      tree.play(game.tokens);
    } catch (const Error& failure) {
      error = sentence_of(failure);
    }
  }

  TreeBuilder tree;
  Sentence error;
};

// Another dialect is taken only if the likeliest fails, and the game is legal that way from end to end.
TreeBuilder build_tree(const Record& empty, const GameText& game) {
  const Clues clues = clues_of(game);
  Attempt usual(empty, clues.dialect, game);
  const int enough = std::max(usual.tree.record().size(), 2);

  if (clues.may_be_vietnamese) {
    Attempt other(empty, {clues.dialect.first_rank, true}, game);
    if (other.error.empty() && !usual.error.empty()) return std::move(other.tree);
    if (other.error.empty() && other.tree.record().main_line() != usual.tree.record().main_line()) {
      usual.tree.warnings().push_back(sentence(
          "the moves were read as WXF, but are legal as Vietnamese too; [Format \"Vietnamese\"] chooses that"));
    }
    if (!usual.error.empty() && other.tree.record().size() > enough) fail("{} (read as Vietnamese)", other.error);
  }
  if (usual.error.empty()) return std::move(usual.tree);
  if (!clues.has_ranks) throw Error(usual.error);

  Dialect dialect = clues.dialect;
  dialect.first_rank = 1 - dialect.first_rank;
  Attempt shifted(empty, dialect, game);
  const int reached = shifted.tree.record().size();
  if (!shifted.error.empty() && reached > enough + 2) {
    fail("{} (counting ranks from {})", shifted.error, dialect.first_rank);
  }
  if (shifted.error.empty() && dialect.first_rank == 0) return std::move(shifted.tree);
  if (!shifted.error.empty() || reached <= enough) throw Error(usual.error);
  shifted.tree.warnings().push_back(
      sentence("ranks were read as 1 to 10, since the moves are illegal with ranks 0 to 9"));
  return std::move(shifted.tree);
}

Record play_from(const GameText& game, std::string_view fen, Sentences& warnings) {
  Sentences own;
  TreeBuilder tree = build_tree(read_headers(game, fen, own), game);
  own.insert(own.end(), tree.warnings().begin(), tree.warnings().end());
  check_move_numbers(game.tokens, tree.record().start(), own);
  warnings.insert(warnings.end(), own.begin(), own.end());
  return std::move(tree.record());
}

bool has_board_of(std::string_view fen, const Record& record) {
  try {
    return setup_of(parse_written_fen(fen).position).points == setup_of(record.start().position).points;
  } catch (const Error&) {
    return false;
  }
}

// A FEN under an unknown label is the start, unless the moves are legal only without it.
Record play_from_start(const GameText& game, Sentences& warnings) {
  const std::string_view stated = stated_fen(game);
  const std::string unstated = unstated_fen(game);
  Sentence error;
  if (stated.empty() && !unstated.empty()) {
    try {
      return play_from(game, unstated, warnings);
    } catch (const Error& failure) {
      error = sentence_of(failure);
      if (std::ranges::find(game.tokens, Type::move, &Token::type) == game.tokens.end()) throw;
    }
  }
  try {
    Record record = play_from(game, stated, warnings);
    // A tag is kept, so its FEN is not lost.
    std::string passed_over = error.empty() ? game.labelled_fen : unstated;
    if (passed_over.empty() && stated.empty() && header_value(game, "Format").empty()) {
      for (const std::string_view line :
           split(std::string_view(record.notes(Record::root).comment).substr(0, 4096), '\n')) {
        if (const auto found = find_fen(line)) passed_over = found->fen;
      }
    }
    if (!passed_over.empty() && !has_board_of(passed_over, record)) {
      warnings.push_back(sentence("the position {} was not taken for the start", quote(passed_over)));
    }
    return record;
  } catch (const Error&) {
    if (error.empty()) throw;
  }
  throw Error(error);
}

}  // namespace

Record build_record(const GameText& game, Sentences& warnings) {
  if (header_has(game, "Game", "checkers") || header_has(game, "Variant", "checkers")) {
    fail("this is a game of Chinese checkers, and only xiangqi is read here; `yueqi play --load` opens it");
  }
  for (const Sentence& objection :
       {variant_objection(header_value(game, "Variant")), other_game_objection(header_value(game, "Game"))}) {
    if (!objection.empty()) throw Error(objection);
  }
  if (!game.fault.empty()) throw Error(game.fault);
  for (const Header& header : game.headers) {
    if (header.is_cut_off) fail("truncated: the tag {} is not closed", quote(header.name));
  }
  Record record = play_from_start(game, warnings);
  if (!game.ignored_text.empty()) {
    warnings.push_back(sentence("the text after the last move is ignored: {}", quote(game.ignored_text)));
  }
  const bool has_end = std::ranges::find(game.tokens, Type::result, &Token::type) != game.tokens.end();
  if (!has_end && !record.tag("YueqiFormat").empty()) {
    warnings.push_back(sentence("truncated: a game that Yueqi saved ends with its result, so moves may be missing"));
  }
  return record;
}

}  // namespace yueqi::vault

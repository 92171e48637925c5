#include "vault/records/main_line.h"

#include <algorithm>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/checkers/rules/fen.h"
#include "engine/xiangqi/board/move_text.h"
#include "vault/records/encoding.h"
#include "vault/records/pgn_headers.h"
#include "vault/records/pgn_tokens.h"
#include "vault/records/pgn_writer.h"
#include "vault/records/read.h"
#include "vault/records/write.h"

namespace yueqi::vault {
namespace {

void skip_white_space(Glyphs& glyphs) {
  while (glyphs.peek() == ' ' || glyphs.peek() == '\n') glyphs.take();
}

// A checkers move such as 3444 would pass for a move number, so only the words around the moves go to scan_token().
void read_checkers_moves(Glyphs& glyphs, MainLine& line) {
  constexpr std::u32string_view marks = U"{;()$!?";
  int depth = 0;
  for (skip_white_space(glyphs); !glyphs.done() && glyphs.peek() != '['; skip_white_space(glyphs)) {
    if (glyphs.skip('%')) {
      glyphs.skip_bytes(glyphs.rest_of_line().size());
      continue;
    }
    if (is_one_of(glyphs.peek(), marks)) {
      const Token token = scan_token(glyphs);
      if (token.type == Token::Type::unclosed_comment) fail("a comment is never closed");
      depth += (token.type == Token::Type::open) - (token.type == Token::Type::close);
      if (token.type == Token::Type::unknown || depth < 0) {
        fail("move {}: {} is no move", line.game.moves.size() + 1, quote(token.text));
      }
      continue;
    }
    const Glyphs start = glyphs;
    while (!glyphs.at_line_end() && glyphs.peek() != ' ' && !is_one_of(glyphs.peek(), marks)) glyphs.take();
    if (depth > 0) continue;
    const std::string word = folded(glyphs.since(start));
    if (const auto result = parse_result(word)) {
      line.header.result = *result;
      return;
    }
    const std::string move = word.substr(word.rfind('.') + 1);  // without a move number
    if (move.empty()) continue;
    if (std::ssize(line.game.moves) == Record::max_plies) fail("more than {} moves", Record::max_plies);
    line.game.moves.push_back(move);
  }
  if (depth > 0) fail("a variation is never closed");
}

// Nothing if the tags do not say checkers.
std::optional<MainLine> read_checkers_game(std::string_view text) {
  constexpr std::size_t most_tags = 1000;
  // Whatever stands above the first tag is a title.
  Glyphs glyphs(text.substr(std::min(text.find('['), text.size())));
  MainLine line;
  Record& header = line.header;
  for (auto tag = scan_tag(glyphs); tag && header.tags.size() < most_tags; tag = scan_tag(glyphs)) {
    header.set_tag(tag->name, tag->value);
    skip_white_space(glyphs);
  }
  const bool has_variant = lower_case(header.tag("Variant")).starts_with("checkers");
  if (!has_variant && lower_case(header.tag("Game")) != "chinese checkers") return std::nullopt;
  line.variant = has_variant ? header.tag("Variant") : "checkers";
  line.game.fen = header.tag("FEN");
  header.result = parse_result(header.tag("Result")).value_or(Result::unknown);
  for (const char* name : {"Game", "Variant", "FEN", "Result"}) header.set_tag(name, "");
  read_checkers_moves(glyphs, line);
  return line;
}

std::string write_checkers_game(const MainLine& line) {
  const checkers::Position start = checkers::parse_fen(line.game.fen).position;
  const std::string_view result = result_text(line.header.result);
  PgnWriter writer(line.variant, PgnWriter::Layout::rounds);
  writer.notation_tag();
  for (const auto& [name, value] : line.header.tags) writer.tag(name, value);
  writer.tag("Result", result);
  writer.tag("FEN", line.game.fen);
  int turn = start.seat_of(start.mover());
  for (const std::string& move : line.game.moves) {
    writer.move(turn / start.seat_count() + 1, turn % start.seat_count() == 0, move);
    ++turn;
  }
  writer.end_line();
  return writer.finish(result);
}

}  // namespace

MainLine read_main_line(std::string_view bytes) {
  if (auto line = is_text(bytes) ? read_checkers_game(decode_text(bytes)) : std::nullopt) return std::move(*line);
  const Record record = read_record(bytes);
  MainLine line;
  line.game.fen = xiangqi::Game(record.start()).fen();
  for (const Move move : record.main_line()) line.game.moves.push_back(to_text(move));
  line.header.tags = record.tags;
  line.header.result = record.result;
  return line;
}

std::string write_main_line(const MainLine& line) {
  if (line.variant != "xiangqi") return write_checkers_game(line);
  Record record(xiangqi::parse_fen(line.game.fen));
  record.tags = line.header.tags;
  record.result = line.header.result;
  Record::NodeId last = Record::root;
  for (const std::string& move : line.game.moves) last = record.add(last, xiangqi::parse_move(move).value_or(Move{}));
  return write_pgn(record);
}

RepetitionRule parse_repetition_rule(std::string_view name) {
  const auto row = std::ranges::find(repetition_rule_names, lower_case(name), &RepetitionRuleNames::flag);
  if (row == repetition_rule_names.end()) fail("this release has no repetition rule {}", quote(name));
  return static_cast<RepetitionRule>(row - repetition_rule_names.begin());
}

std::optional<RepetitionRule> tagged_repetition_rule(const Record& record) {
  const std::string_view name = trim(record.tag(repetition_rule_tag));
  return name.empty() ? std::nullopt : std::optional(parse_repetition_rule(name));
}

}  // namespace yueqi::vault

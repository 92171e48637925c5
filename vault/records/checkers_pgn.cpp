#include "vault/records/checkers_pgn.h"

#include <algorithm>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/checkers/rules/fen.h"
#include "vault/records/pgn_headers.h"
#include "vault/records/pgn_tokens.h"
#include "vault/records/pgn_writer.h"

namespace yueqi::vault {
namespace {

void skip_white_space(Glyphs& glyphs) {
  while (glyphs.peek() == ' ' || glyphs.peek() == '\n') glyphs.take();
}

// A checkers move such as 3444 would pass for a move number, so only the words around the moves go to scan_token().
// Returns whether a result ends them.
bool read_checkers_moves(Glyphs& glyphs, MainLine& line) {
  constexpr std::u32string_view marks = U"{;()$!?";
  int depth = 0;
  Glyphs note_start = glyphs;
  for (skip_white_space(glyphs); !glyphs.done() && glyphs.peek() != '['; skip_white_space(glyphs)) {
    if (glyphs.skip('%')) {
      glyphs.skip_bytes(glyphs.rest_of_line().size());
      continue;
    }
    if (is_one_of(glyphs.peek(), marks)) {
      if (depth == 0) note_start = glyphs;
      const bool runs_to_line_end = glyphs.peek() == ';';
      const Token token = scan_token(glyphs);
      if (token.type == Token::Type::unclosed_comment) fail("a comment is never closed");
      depth += (token.type == Token::Type::open) - (token.type == Token::Type::close);
      if (token.type == Token::Type::unknown || depth < 0) {
        fail("move {}: {} is no move", line.game.moves.size() + 1, quote(token.text));
      }
      if (depth > 0) continue;
      line.notes.resize(line.game.moves.size() + 1);
      std::string& note = line.notes.back();
      note += formatted("{}{}{}", note.empty() ? "" : " ", glyphs.since(note_start), runs_to_line_end ? "\n" : "");
      continue;
    }
    const Glyphs start = glyphs;
    while (!glyphs.at_line_end() && glyphs.peek() != ' ' && !is_one_of(glyphs.peek(), marks)) glyphs.take();
    if (depth > 0) continue;
    const std::string word = folded(glyphs.since(start));
    if (const auto result = parse_result(word)) {
      line.header.result = *result;
      return true;
    }
    const std::string move = word.substr(word.rfind('.') + 1);  // without a move number
    if (move.empty()) continue;
    if (std::ssize(line.game.moves) == Record::max_plies) fail("more than {} moves", Record::max_plies);
    line.game.moves.push_back(move);
  }
  if (depth > 0) fail("a variation is never closed");
  return false;
}

// Whatever stands above the first tag is a title.
Glyphs from_first_tag(std::string_view text) { return Glyphs(text.substr(std::min(text.find('['), text.size()))); }

// Nothing if the tags do not say checkers.
std::optional<MainLine> read_checkers_tags(Glyphs& glyphs) {
  constexpr std::size_t most_tags = 1000;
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
  return line;
}

// To the next line that starts with a bracket, or to the end.
void skip_to_tags(Glyphs& glyphs) {
  for (skip_white_space(glyphs); !glyphs.done() && glyphs.peek() != '['; skip_white_space(glyphs)) {
    while (!glyphs.at_line_end()) glyphs.take();
  }
}

// After a fault, `glyphs` is left at the game's first move.
void read_checkers_game(Glyphs& glyphs, MainLine line, LineReading& reading) try {
  Glyphs moves = glyphs;
  if (!read_checkers_moves(moves, line) && !line.header.tag(saved_format_tag).empty()) {
    reading.warnings.push_back(
        sentence("truncated: a game that Yueqi saved ends with its result, so moves may be missing"));
  }
  glyphs = moves;
  reading.line = std::move(line);
} catch (const Error& error) {
  reading.error = sentence_of(error);
}

}  // namespace

void read_checkers_games(const DecodedText& decoded, const std::function<bool(LineReading&, bool has_more)>& visit) {
  Glyphs glyphs = from_first_tag(decoded.text);
  for (int number = 1; !glyphs.done(); ++number) {
    LineReading reading{number};
    if (number == 1 && !decoded.damage.empty()) reading.warnings.push_back(decoded.damage_sentence);
    if (number == 1) reading.note = decoded.doubt_sentence;
    const Glyphs start = glyphs;
    if (std::optional<MainLine> line = read_checkers_tags(glyphs)) {
      read_checkers_game(glyphs, std::move(*line), reading);
    } else if (number == 1) {
      return;
    } else {
      reading.error = sentence("its tags do not say checkers, as those of the file's first game do");
      if (glyphs.since(start).empty()) glyphs.take();
    }
    skip_to_tags(glyphs);
    if (!visit(reading, !glyphs.done())) return;
  }
}

bool is_checkers_record(std::string_view bytes) {
  constexpr std::size_t head_bytes = std::size_t{1} << 16;
  const std::string head = is_text(bytes) ? decode_text(bytes.substr(0, head_bytes)) : "";
  Glyphs glyphs = from_first_tag(head);
  return read_checkers_tags(glyphs).has_value();
}

std::string write_checkers_game(const MainLine& line) {
  const checkers::Position start =
      checkers::parse_fen(line.game.fen.substr(0, line.game.fen.find(" finished="))).position;
  const std::string_view result = result_text(line.header.result);
  PgnWriter writer(line.variant, PgnWriter::Layout::rounds);
  writer.notation_tag();
  for (const auto& [name, value] : line.header.tags) writer.tag(name, value);
  writer.tag("Result", result);
  writer.tag("FEN", line.game.fen);
  int turn = start.seat_of(start.mover());
  for (std::size_t at = 0; at <= line.game.moves.size(); ++at) {
    if (at < line.notes.size()) writer.verbatim(line.notes[at]);
    if (at == line.game.moves.size()) break;
    writer.move(turn / start.seat_count() + 1, turn % start.seat_count() == 0, line.game.moves[at]);
    ++turn;
  }
  writer.end_line();
  return writer.finish(result);
}

}  // namespace yueqi::vault

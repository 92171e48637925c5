#include "vault/records/main_line.h"

#include <algorithm>
#include <utility>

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

Sentence more_games() { return sentence("the file has more games, and this is the first"); }

std::optional<MainLine> read_checkers_game(const DecodedText& decoded) {
  Glyphs glyphs = from_first_tag(decoded.text);
  std::optional<MainLine> line = read_checkers_tags(glyphs);
  if (!line) return line;
  if (!decoded.damage.empty()) line->warnings.push_back(decoded.damage_sentence);
  line->advice = decoded.doubt_sentence;
  if (!read_checkers_moves(glyphs, *line) && !line->header.tag("YueqiFormat").empty()) {
    line->warnings.push_back(
        sentence("truncated: a game that Yueqi saved ends with its result, so moves may be missing"));
  }
  skip_white_space(glyphs);
  if (glyphs.peek() == '[') line->warnings.push_back(more_games());
  return line;
}

bool is_annotated(const Record& record) {
  for (Record::NodeId id = Record::root; id < record.size(); ++id) {
    const Record::Notes& notes = record.notes(id);
    if (record.node(id).nesting > 0 || !notes.comment.empty() || !notes.nags.empty()) return true;
  }
  return false;
}

// Adds the notes and variations of `source` to a record that has only its main line.
void copy_notes(const Record& source, Record& record) {
  const int main_size = record.size();
  std::vector<std::pair<Record::NodeId, Record::NodeId>> waiting{{Record::root, Record::root}};
  while (!waiting.empty()) {
    const auto [from, to] = waiting.back();
    waiting.pop_back();
    record.notes(to) = source.notes(from);
    Record::NodeId played = record.node(to).next;
    // Anything added here would lengthen the game.
    if (to < main_size && played == Record::root) continue;
    for (Record::NodeId id = source.node(from).next; id != Record::root; id = source.node(id).alternative) {
      const Move move = source.node(id).move;
      const bool was_played = played != Record::root && record.node(played).move == move;
      waiting.emplace_back(id, was_played ? std::exchange(played, Record::root) : record.add(to, move));
    }
  }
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
  for (std::size_t at = 0; at <= line.game.moves.size(); ++at) {
    if (at < line.notes.size()) writer.verbatim(line.notes[at]);
    if (at == line.game.moves.size()) break;
    writer.move(turn / start.seat_count() + 1, turn % start.seat_count() == 0, line.game.moves[at]);
    ++turn;
  }
  writer.end_line();
  return writer.finish(result);
}

}  // namespace

MainLine read_main_line(std::string_view bytes, std::string_view encoding) {
  if (auto line = is_text(bytes) ? read_checkers_game(decode(bytes, encoding)) : std::nullopt) return std::move(*line);
  Reading first;
  int count = 0;
  const auto keep_first = [&](Reading& reading) {
    if (++count == 1) first = std::move(reading);
  };
  read_records(bytes, keep_first, encoding);
  if (!first.record) fail("game {}: {}", 1, first.sentences.error);
  MainLine line{.header = std::move(*first.record),
                .warnings = std::move(first.sentences.warnings),
                .advice = first.sentences.note};
  if (count > 1) line.warnings.push_back(more_games());
  line.game.fen = xiangqi::Game(line.header.start()).fen();
  for (const Move move : line.header.main_line()) line.game.moves.push_back(to_text(move));
  return line;
}

bool is_checkers_record(std::string_view bytes) {
  constexpr std::size_t head_bytes = std::size_t{1} << 16;
  const std::string head = is_text(bytes) ? decode_text(bytes.substr(0, head_bytes)) : "";
  Glyphs glyphs = from_first_tag(head);
  return read_checkers_tags(glyphs).has_value();
}

std::string write_main_line(const MainLine& line) {
  if (line.variant != "xiangqi") return write_checkers_game(line);
  Record record(xiangqi::parse_fen(line.game.fen));
  record.tags = line.header.tags;
  record.result = line.header.result;
  Record::NodeId last = Record::root;
  for (const std::string& move : line.game.moves) last = record.add(last, xiangqi::parse_move(move).value_or(Move{}));
  if (is_annotated(line.header)) copy_notes(line.header, record);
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

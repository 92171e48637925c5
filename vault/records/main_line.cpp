#include "vault/records/main_line.h"

#include <algorithm>
#include <utility>

#include "engine/base/english.h"
#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/xiangqi/board/move_text.h"
#include "vault/records/checkers_pgn.h"
#include "vault/records/pgn_writer.h"
#include "vault/records/read.h"
#include "vault/records/write.h"

namespace yueqi::vault {
namespace {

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

LineReading line_reading(Reading& reading) {
  LineReading result{reading.number, std::nullopt, reading.sentences.error, std::move(reading.sentences.warnings),
                     reading.sentences.note};
  if (reading.record) result.line = main_line_of(std::move(*reading.record));
  return result;
}

}  // namespace

MainLine main_line_of(Record record) {
  MainLine line{.header = std::move(record)};
  line.game.fen = xiangqi::Game(line.header.start()).fen();
  for (const Move move : line.header.main_line()) line.game.moves.push_back(to_text(move));
  return line;
}

void read_main_lines(std::string_view bytes, const std::function<void(LineReading&)>& visit,
                     std::string_view encoding) {
  if (is_checkers_record(bytes)) {
    return read_checkers_games(decode(bytes, encoding), [&](LineReading& reading, bool /*has_more*/) {
      visit(reading);
      return true;
    });
  }
  const auto take = [&](Reading& reading) {
    LineReading converted = line_reading(reading);
    visit(converted);
  };
  read_records(bytes, take, encoding);
}

MainLine read_main_line(std::string_view bytes, std::string_view encoding) {
  LineReading first;
  bool has_more = false;
  if (is_text(bytes)) {
    read_checkers_games(decode(bytes, encoding), [&](LineReading& reading, bool goes_on) {
      first = std::move(reading);
      has_more = goes_on;
      return false;
    });
    if (!first.error.empty()) throw Error(first.error);
  }
  const auto keep_first = [&](Reading& reading) {
    has_more = reading.number > 1;
    if (!has_more) first = line_reading(reading);
  };
  if (!first.line) read_records(bytes, keep_first, encoding);
  if (!first.line) fail("game {}: {}", 1, first.error);
  MainLine line = std::move(*first.line);
  if (has_more) first.warnings.push_back(sentence("the file has more games, and this is the first"));
  append_english(line.warnings, first.warnings);
  line.advice = first.note.english();
  line.warning_sentences = std::move(first.warnings);
  line.advice_sentence = first.note;
  return line;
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

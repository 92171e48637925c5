#include "tools/play/saved_game.h"

#include <algorithm>

#include "engine/base/english.h"
#include "engine/base/error.h"
#include "engine/base/files.h"
#include "engine/base/output_file.h"
#include "engine/base/text.h"
#include "tools/console/output_name.h"
#include "tools/console/rules_tag.h"
#include "tools/console/wording.h"
#include "tools/notes/note_tree.h"
#include "tools/notes/record_rules.h"
#include "vault/records/main_line.h"
#include "vault/records/pgn_writer.h"
#include "vault/records/read.h"
#include "vault/records/write_foreign.h"

namespace yueqi::play {
namespace {

using vault::Record;

// False for what `yueqi play` calls a seat.
bool names_somebody(std::string_view name) {
  return !name.empty() && name != "Person" && name != "LAN peer" && !name.starts_with("Yueqi level ");
}

// Keeps what is still true of the game as it is now.
void take_from_source(const SavedGame& saved, vault::MainLine& line) {
  const vault::MainLine& source = *saved.source;
  line.header.tags = source.header.tags;
  if (saved.game.moves == source.game.moves && saved.result == result_text(source.header.result)) return;
  for (const char* name : {"PlyCount", "Termination", "Winner", "Places"}) line.header.set_tag(name, "");
}

void write_tags(const SavedGame& saved, const Referee& referee, Record& record) {
  const bool has_rule = is_unusual(saved.variant, saved.rules.repetition);
  const std::string options = rules_tag_value(saved.variant, saved.rules);
  if (record.tag("Event").empty()) record.set_tag("Event", "Casual game");
  record.set_tag("Date", saved.date);
  for (int seat = 0; seat < std::ssize(saved.players); ++seat) {
    const std::string tag = terminal::seat_tag(referee.seat_name(seat));
    if (!names_somebody(record.tag(tag))) record.set_tag(tag, saved.players[seat]);
  }
  record.set_tag("Reason", saved.reason);
  record.set_tag(vault::repetition_rule_tag, has_rule ? names_of(saved.rules.repetition).flag : "");
  record.set_tag(rules_tag, options);
  record.set_tag(vault::saved_format_tag, has_rule || !options.empty() ? "2" : "1");
  record.set_tag("YueqiPeople", saved.people);
  record.set_tag("YueqiLevel", saved.level ? std::to_string(*saved.level) : "");
  record.result = vault::parse_result(saved.result).value_or(vault::Result::unknown);
}

void read_tags(const Record& record, const Referee& referee, SavedGame& saved) {
  for (int seat = 0; seat < referee.seat_count(); ++seat)
    saved.players.emplace_back(record.tag(terminal::seat_tag(referee.seat_name(seat))));
  saved.result = result_text(record.result);
  saved.reason = record.tag("Reason");
  saved.date = record.tag("Date");
  saved.people = record.tag("YueqiPeople");
  const std::int64_t level = parse_integer(record.tag("YueqiLevel")).value_or(-1);
  if (level >= 0 && level <= Settings::full_strength) saved.level = static_cast<int>(level);
}

}  // namespace

Sentence game_title(const Variant& variant) {
  return variant.game == "xiangqi" ? sentence("xiangqi") : sentence("checkers");
}

Sentence player_title(std::string_view name) {
  if (name.starts_with("Yueqi level ")) return sentence("Yueqi level {}", name.substr(name.rfind(' ') + 1));
  return name == "Person" ? sentence("Person") : name == "LAN peer" ? sentence("LAN peer") : untranslated(name);
}

std::string to_pgn(const SavedGame& saved) {
  const auto referee = referee_at(saved.variant, {saved.game.fen, {}}, saved.rules);
  vault::MainLine line{saved.variant.text(), {referee->fen(), saved.game.moves}};
  if (saved.source) take_from_source(saved, line);
  if (saved.notes && !saved.notes->empty()) saved.notes->write_into(line, saved.rules);
  write_tags(saved, *referee, line.header);
  return vault::write_main_line(line);
}

std::string in_format_of(const std::string& file, const SavedGame& saved, std::vector<Sentence>& warnings) {
  if (!promises_another_format(file, ".pgn")) return to_pgn(saved);
  const std::string promised = extension_of(file);
  const bool is_xiangqi = traits_of(saved.variant).board == BoardShape::grid;
  if (!is_xiangqi) fail("this game cannot be written as {}; name a .pgn file", promised);
  if (promised != ".xqf" && promised != ".ubb" && promised != ".dhtmlxq") {
    fail("this game cannot be written as {}; name a .pgn, .xqf or .ubb file", promised);
  }
  const Record record = vault::read_record(to_pgn(saved));
  if (record.tag(vault::saved_format_tag) != "1") warnings.push_back(sentence("only PGN can name this game's rules"));
  return promised == ".xqf" ? vault::encode_xqf(record, warnings) : vault::write_dhtmlxq(record);
}

std::string in_format_of(const std::string& file, const SavedGame& saved, std::vector<std::string>& warnings) {
  Sentences found;
  std::string bytes = in_format_of(file, saved, found);
  append_english(warnings, found);
  return bytes;
}

SavedGame saved_game_of(vault::MainLine record, const RuleSettings& house_rules) {
  const auto line = std::make_shared<vault::MainLine>(std::move(record));
  SavedGame saved{.variant = parse_variant(line->variant),
                  .rules = rules_of(line->header, house_rules),
                  .source = line,
                  .warnings = line->warnings,
                  .advice = line->advice};
  const auto referee = make_referee(saved.variant, saved.rules);
  saved.game = play_line(*referee, {line->game.fen, line->game.moves});
  line->game.moves = saved.game.moves;
  read_tags(line->header, *referee, saved);
  saved.notes = std::make_shared<NoteTree>(*line, saved.variant, saved.rules);
  return saved;
}

SavedGame parse_saved_game(std::string_view bytes, std::string_view encoding, const RuleSettings& house_rules) {
  return saved_game_of(vault::read_main_line(bytes, encoding), house_rules);
}

SavedGame load_saved_game(const std::filesystem::path& path, std::string_view encoding,
                          const RuleSettings& house_rules) {
  return parse_file(path, largest_game_file,
                    [&](std::string_view bytes) { return parse_saved_game(bytes, encoding, house_rules); });
}

}  // namespace yueqi::play

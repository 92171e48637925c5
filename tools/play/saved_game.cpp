#include "tools/play/saved_game.h"

#include "engine/base/error.h"
#include "engine/base/files.h"
#include "engine/base/output_file.h"
#include "engine/base/text.h"
#include "tools/console/output_name.h"
#include "tools/display/rules_tag.h"
#include "tools/display/wording.h"
#include "tools/play/seats.h"
#include "vault/records/encoding.h"
#include "vault/records/write.h"
#include "vault/records/write_foreign.h"

namespace yueqi::play {

std::optional<int> level_of(const Record& game) {
  const std::int64_t level = parse_integer(game.tag("YueqiLevel")).value_or(-1);
  return level >= 0 && level <= Settings::full_strength ? std::optional(static_cast<int>(level)) : std::nullopt;
}

Sentence player_title(std::string_view name) {
  if (name.starts_with("Yueqi level ")) return sentence("Yueqi level {}", name.substr(name.rfind(' ') + 1));
  return name == "Person" ? sentence("Person") : name == "LAN peer" ? sentence("LAN peer") : untranslated(name);
}

void tag_players(Record& game, const Referee& referee, const std::vector<bool>& people, std::optional<int> level) {
  for (int seat = 0; seat < std::ssize(people); ++seat) {
    const std::string tag = terminal::seat_tag(referee.seat_name(seat));
    const std::string_view name = game.tag(tag);
    if (name.empty() || name == "Person" || name == "LAN peer" || name.starts_with("Yueqi level "))
      game.set_tag(tag, people[seat] ? "Person" : level ? formatted("Yueqi level {}", *level) : "LAN peer");
  }
  game.set_tag(people_tag, people_text(people, referee));
  game.set_tag("YueqiLevel", level ? std::to_string(*level) : "");
}

void tag_rules(Record& game) { game.set_tag(vault::saved_format_tag, set_rule_tags(game) ? "2" : "1"); }

std::string in_format_of(const std::string& file, const Record& game, Sentences& warnings) {
  if (!promises_another_format(file, ".pgn")) return write_pgn(game);
  const std::string promised = extension_of(file);
  if (!game.variant().is_xiangqi()) fail("this game cannot be written as {}; name a .pgn file", promised);
  if (promised != ".xqf" && promised != ".ubb" && promised != ".dhtmlxq") {
    fail("this game cannot be written as {}; name a .pgn, .xqf or .ubb file", promised);
  }
  if (game.tag(vault::saved_format_tag) != "1") warnings.push_back(sentence("only PGN can name this game's rules"));
  return promised == ".xqf" ? write_xqf(game, warnings) : write_dhtmlxq(game);
}

std::string comment_at(const Record& game, Record::Line place) {
  const auto id = game.find(place);
  if (!id) return {};
  const Record::Notes& notes = game.notes(*id);
  return notes.preface + (notes.preface.empty() || notes.comment.empty() ? "" : "\n") + notes.comment;
}

FoundGame parse_saved_game(std::string_view bytes, std::string_view encoding, const RuleSettings& house_rules) {
  vault::Reading first;
  int games = 0;
  const auto keep_first = [&](vault::Reading& reading) {
    if (++games == 1) first = std::move(reading);
  };
  vault::read_games(bytes, keep_first, encoding, house_rules);
  if (!first.record) throw Error(vault::with_advice(sentence("game {}: {}", 1, first.error), first.note));
  FoundGame found{std::move(*first.record), "", first.all_warnings(), first.note};
  if (games > 1) found.warnings.push_back(sentence("the file has more games, and this is the first"));
  return found;
}

FoundGame load_saved_game(const std::filesystem::path& path, std::string_view encoding,
                          const RuleSettings& house_rules) {
  return parse_file(path, largest_game_file,
                    [&](std::string_view bytes) { return parse_saved_game(bytes, encoding, house_rules); });
}

}  // namespace yueqi::play

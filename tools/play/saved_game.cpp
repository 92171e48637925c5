#include "tools/play/saved_game.h"

#include "engine/base/error.h"
#include "engine/base/files.h"
#include "engine/base/output_file.h"
#include "engine/base/text.h"
#include "tools/console/output_name.h"
#include "tools/display/rules_tag.h"
#include "vault/records/encoding.h"
#include "vault/records/write.h"
#include "vault/records/write_foreign.h"

namespace yueqi::play {
namespace {

bool has_resignation(const Record& game) {
  for (Record::NodeId id = 1; id < game.size() && game.seat_count() > 2; ++id) {
    if (game.move_text(id) == "resign") return true;
  }
  return game.fen().find("resigned=") != std::string::npos;
}

}  // namespace

void tag_rules(Record& game) {
  const bool has_rules = set_rule_tags(game);
  game.set_tag(vault::saved_format_tag, has_seat_details(game) || has_resignation(game) ? "3" : has_rules ? "2" : "1");
}

std::string in_format_of(const std::string& file, const Record& game, Sentences& warnings) {
  if (!promises_another_format(file, ".pgn")) return write_pgn(game);
  const std::string promised = extension_of(file);
  if (!game.variant().is_xiangqi()) fail("this game cannot be written as {}; name a .pgn file", promised);
  if (promised != ".xqf" && promised != ".ubb" && promised != ".dhtmlxq") {
    fail("this game cannot be written as {}; name a .pgn, .xqf or .ubb file", promised);
  }
  if (!game.tag(vault::repetition_rule_tag).empty() || !game.tag(vault::rules_tag).empty())
    warnings.push_back(sentence("only PGN can name this game's rules"));
  // The tags that only `play` reads are no part of the game.
  Record bare = game;
  std::erase_if(bare.tags, [](const auto& tag) {
    return tag.first.starts_with("Yueqi") || tag.first == vault::repetition_rule_tag;
  });
  vault::Losses losses;
  std::string bytes = promised == ".xqf" ? write_xqf(bare, losses) : write_dhtmlxq(bare, losses);
  if (const Sentence report = losses.report(); !report.empty()) warnings.push_back(report);
  return bytes;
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

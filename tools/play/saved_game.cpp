#include "tools/play/saved_game.h"

#include "engine/base/error.h"
#include "engine/base/files.h"
#include "engine/base/text.h"
#include "vault/records/main_line.h"
#include "vault/records/pgn_writer.h"

namespace yueqi::play {
namespace {

using vault::Record;

// Format 2 adds the repetition rule. A game that needs none is written in format 1, which every release opens.
constexpr int newest_format = 2;
constexpr std::uint64_t largest_file = std::uint64_t{64} << 20;

// "Red", "Army4".
std::string seat_tag(const Referee& referee, int seat) { return join(split_words(referee.seat_name(seat)), ""); }

void write_tags(const SavedGame& saved, const Referee& referee, Record& record) {
  const bool has_rule = is_unusual(saved.variant, saved.repetition);
  record.set_tag("Event", "Casual game");
  record.set_tag("Date", saved.date);
  for (int seat = 0; seat < std::ssize(saved.players); ++seat)
    record.set_tag(seat_tag(referee, seat), saved.players[seat]);
  record.set_tag("Reason", saved.reason);
  if (has_rule) record.set_tag(vault::repetition_rule_tag, names_of(saved.repetition).flag);
  record.set_tag("YueqiFormat", has_rule ? "2" : "1");
  record.set_tag("YueqiPeople", saved.people);
  if (saved.level) record.set_tag("YueqiLevel", std::to_string(*saved.level));
  record.result = vault::parse_result(saved.result).value_or(vault::Result::unknown);
}

void read_tags(const Record& record, const Referee& referee, SavedGame& saved) {
  const std::string_view version = record.tag("YueqiFormat");
  const std::int64_t format = version.empty() ? 1 : parse_integer(version).value_or(0);
  if (format < 1 || format > newest_format) {
    fail("it was saved in format {}, and this release reads formats up to {}", quote(version), newest_format);
  }
  saved.repetition = vault::tagged_repetition_rule(record).value_or(saved.repetition);
  for (int seat = 0; seat < referee.seat_count(); ++seat)
    saved.players.emplace_back(record.tag(seat_tag(referee, seat)));
  saved.result = result_text(record.result);
  saved.reason = record.tag("Reason");
  saved.date = record.tag("Date");
  saved.people = record.tag("YueqiPeople");
  const std::int64_t level = parse_integer(record.tag("YueqiLevel")).value_or(-1);
  if (level >= 0 && level <= Settings::full_strength) saved.level = static_cast<int>(level);
}

}  // namespace

std::string to_pgn(const SavedGame& saved) {
  const auto referee = referee_at(saved.variant, {saved.game.fen, {}});
  vault::MainLine line{saved.variant.text(), {referee->fen(), saved.game.moves}};
  write_tags(saved, *referee, line.header);
  return vault::write_main_line(line);
}

SavedGame parse_saved_game(std::string_view bytes) {
  const vault::MainLine line = vault::read_main_line(bytes);
  SavedGame saved{parse_variant(line.variant)};
  const auto referee = make_referee(saved.variant);
  saved.game = play_line(*referee, {line.game.fen, line.game.moves});
  read_tags(line.header, *referee, saved);
  return saved;
}

SavedGame load_saved_game(const std::filesystem::path& path) {
  return parse_file(path, largest_file, parse_saved_game);
}

}  // namespace yueqi::play

#include "tools/play/saved_game.h"

#include "engine/base/error.h"
#include "engine/base/files.h"
#include "engine/base/text.h"
#include "engine/xiangqi/board/move_text.h"
#include "tools/play/checkers_pgn.h"
#include "vault/records/encoding.h"
#include "vault/records/read.h"
#include "vault/records/write.h"

namespace yueqi::play {
namespace {

using vault::Record;

constexpr int format_version = 1;
constexpr std::uint64_t largest_file = std::uint64_t{64} << 20;

// "Red", "Army4".
std::string seat_tag(const Referee& referee, int seat) { return join(split_words(referee.seat_name(seat)), ""); }

void write_tags(const SavedGame& saved, Record& record) {
  const auto referee = referee_at(saved.variant, {saved.game.fen, {}});
  record.set_tag("Event", "Casual game");
  record.set_tag("Date", saved.date);
  for (int seat = 0; seat < std::ssize(saved.players); ++seat)
    record.set_tag(seat_tag(*referee, seat), saved.players[seat]);
  record.set_tag("Reason", saved.reason);
  record.set_tag("YueqiFormat", std::to_string(format_version));
  record.set_tag("YueqiPeople", saved.people);
  if (saved.level) record.set_tag("YueqiLevel", std::to_string(*saved.level));
  record.result = vault::parse_result(saved.result).value_or(vault::Result::unknown);
}

void read_tags(const Record& record, SavedGame& saved) {
  const std::string_view version = record.tag("YueqiFormat");
  if (!version.empty() && parse_integer(version) != format_version) {
    fail("it was saved in format {}, and this release reads format {}", quote(version), format_version);
  }
  const auto referee = referee_at(saved.variant, saved.game);
  for (int seat = 0; seat < referee->seat_count(); ++seat)
    saved.players.emplace_back(record.tag(seat_tag(*referee, seat)));
  saved.result = result_text(record.result);
  saved.reason = record.tag("Reason");
  saved.date = record.tag("Date");
  saved.people = record.tag("YueqiPeople");
  const std::int64_t level = parse_integer(record.tag("YueqiLevel")).value_or(-1);
  if (level >= 0 && level <= Settings::full_strength) saved.level = static_cast<int>(level);
}

}  // namespace

std::string to_pgn(const SavedGame& saved) {
  const bool xiangqi = saved.variant.is_xiangqi();
  Record record(xiangqi && !saved.game.fen.empty() ? xiangqi::parse_fen(saved.game.fen) : vault::standard_start());
  write_tags(saved, record);
  if (!xiangqi) return write_checkers_pgn({saved.variant, saved.game, record});
  Record::NodeId last = Record::root;
  for (const std::string& move : saved.game.moves)
    last = record.add(last, xiangqi::parse_move(move).value_or(xiangqi::Move{}));
  return vault::write_pgn(record);
}

SavedGame parse_saved_game(std::string_view bytes) {
  SavedGame saved;
  if (const auto checkers = vault::is_text(bytes) ? read_checkers_pgn(vault::decode_text(bytes)) : std::nullopt) {
    saved.variant = checkers->variant;
    saved.game = checkers->game;
    read_tags(checkers->header, saved);
    return saved;
  }
  const Record record = vault::read_record(bytes);
  saved.game.fen = xiangqi::Game(record.start()).fen();
  for (const xiangqi::Move move : record.main_line()) saved.game.moves.push_back(to_text(move));
  read_tags(record, saved);
  return saved;
}

SavedGame load_saved_game(const std::filesystem::path& path) {
  return parse_file(path, largest_file, parse_saved_game);
}

}  // namespace yueqi::play

#include "tools/match/opening_list.h"

#include <algorithm>

#include "engine/base/bytes.h"
#include "engine/base/files.h"
#include "engine/base/standard_streams.h"
#include "engine/base/text.h"
#include "protocol/games/wording.h"
#include "tools/match/sides.h"
#include "vault/records/batch.h"
#include "vault/records/encoding.h"
#include "vault/records/read.h"

namespace yueqi::match {
namespace {

constexpr std::int64_t most_named_faults = 10;

// The board and the side to move.
std::uint64_t position_key(const std::string& fen, bool joins_mirrors) {
  const std::vector<std::string_view> words = split_words(fen);
  std::vector<std::string> ranks;
  for (const std::string_view rank : split(words[0], '/')) ranks.emplace_back(rank.rbegin(), rank.rend());
  const std::string mirrored = join(ranks, "/");
  return checksum(joins_mirrors ? std::min<std::string_view>(words[0], mirrored) : words[0]) ^ checksum(words[1]);
}

// Tags, markup, or moves that go on from the line before. The rounds of a game may each be a legal opening too.
bool is_record_text(std::string_view text) {
  const std::string_view head = trim(text.substr(0, 4096));
  return head.starts_with('<') || std::ranges::any_of(split(head, '\n'), [](std::string_view line) {
           line = trim(line);
           return line.starts_with('[') || line.starts_with("2.");
         });
}

}  // namespace

OpeningList::OpeningList(const MatchConfig& config, bool joins_mirrors)
    : config_(config),
      joins_mirrors_(joins_mirrors),
      referee_(make_referee(config.variant, config.rules)),
      sides_(sides_by_seat(*referee_)) {
  vault::check_encoding(config.openings.encoding);
}

void OpeningList::read_files(std::span<const std::string> paths, std::uint64_t largest_file) {
  for (const std::string& file : vault::list_files(paths)) {
    if (file == "-") {
      read(read_standard_input(largest_file), file);
    } else {
      parse_file(to_path(file), largest_file, [&](std::string_view bytes) { read(bytes, file); });
    }
  }
  if (lines.empty()) fail("{}: {}", join(paths), sentence("it holds no opening"));
}

// The reader of records passes over what it takes for titles and adverts, so a list goes to it only if a line fails,
// and if earlier lines were openings, that line's error stands unless the records are faultless.
void OpeningList::read(std::string_view bytes, const std::string& name) {
  if (!bytes.empty() && !vault::is_text(bytes, config_.openings.encoding)) {
    read_records(bytes, name);
    return;
  }
  const vault::DecodedText decoded = vault::decode(bytes, config_.openings.encoding);
  if (!decoded.damage.empty()) throw Error(decoded.damage);
  if (is_record_text(decoded.text)) {
    read_records(bytes, name);
    return;
  }
  // An endless line is refused before either reader has it.
  for_each_line(decoded.text, [](std::string_view, int) {});
  const std::size_t lines_before = lines.size();
  const std::int64_t repeats_before = repeats;
  Sentence refusal;
  try {
    return read_lines(decoded.text);
  } catch (const Error& error) {
    refusal = vault::with_advice(sentence_of(error), decoded.doubt);
  }
  const bool was_list = lines.size() > lines_before || repeats > repeats_before;
  for (; lines.size() > lines_before; lines.pop_back()) {
    referee_->set_position(vault::parse_position_line(lines.back()));
    positions_.erase(position_key(referee_->fen(), joins_mirrors_));
  }
  repeats = repeats_before;
  try {
    if (read_records(bytes, name) || !was_list) return;
  } catch (const Error&) {
    throw Error(refusal);
  }
  throw Error(refusal);
}

void OpeningList::read_lines(std::string_view text) {
  bool has_any = false;
  for_each_line(text, [&](std::string_view line, int /*number*/) {
    line = trim(line.substr(0, line.find(" ;")));
    if (line.starts_with('#') || line.starts_with(';') || line.find_first_not_of(",|\" \t") == std::string_view::npos)
      return;
    PositionText position = vault::parse_position_line(line);
    const bool is_start = lower_case(line).find("startpos") != std::string::npos;
    if (position.fen.empty() && position.moves.empty() && !is_start) fail("it holds no opening");
    add(std::move(position));
    has_any = true;
  });
  if (!has_any) fail("it holds no opening");
}

bool OpeningList::read_records(std::string_view bytes, const std::string& name) {
  const std::int64_t faults_before = fault_count_;
  Sentence first_refusal;
  bool has_any = false;
  const auto take = [&](const vault::Reading& reading) {
    if (!reading.damage.empty()) throw Error(reading.damage);
    const auto note = [&](const Sentence& fault) {
      if (++fault_count_ <= most_named_faults) faults_.push_back(sentence("{}: {}", name, fault));
    };
    try {
      if (!reading.record) throw Error(vault::with_advice(reading.error, reading.note));
      const Variant& variant = reading.record->variant();
      if (variant.game != config_.variant.game) fail("it is a game of {}, not {}", variant.game, config_.variant.game);
      PositionText line = reading.record->line();
      if (line.fen == xiangqi::start_fen) line.fen.clear();
      add(std::move(line));
      has_any = true;
      for (const Sentence& warning : reading.warnings) note(sentence("game {}: {}", reading.number, warning));
    } catch (const Error& error) {
      if (first_refusal.empty()) first_refusal = sentence("game {}: {}", reading.number, error);
      note(sentence("game {} is left out: {}", reading.number, error));
    }
  };
  vault::read_games(bytes, take, config_.openings.encoding, config_.rules);
  if (!has_any) throw Error(first_refusal);
  return fault_count_ == faults_before;
}

void OpeningList::add(PositionText position) {
  if (const auto plies = config_.openings.plies; plies && std::ssize(position.moves) > *plies) {
    position.moves.resize(*plies);
  }
  const auto seats = std::ssize(sides_);
  const PositionText line = play_line(*referee_, position);
  if (referee_->seat_count() != seats) fail("it has {} seats, and the variant has {}", referee_->seat_count(), seats);
  if (sides_by_seat(*referee_) != sides_) fail("its armies do not make the same teams as the variant's");
  if (const Verdict verdict = referee_->verdict(); verdict.over) {
    fail("the game is already over: {}", ruling_of(verdict));
  }
  if (!positions_.insert(position_key(referee_->fen(), joins_mirrors_)).second) {
    ++repeats;
    return;
  }
  lines.push_back(formatted("{} moves{}{}", position.fen.empty() ? "startpos" : line.fen, line.moves.empty() ? "" : " ",
                            join(line.moves)));
}

Sentences OpeningList::warnings() const {
  Sentences all = faults_;
  if (fault_count_ > std::ssize(faults_))
    all.push_back(sentence("further faults in the games: {}", fault_count_ - std::ssize(faults_)));
  return all;
}

}  // namespace yueqi::match

#include <algorithm>
#include <iostream>

#include "engine/base/bytes.h"
#include "engine/base/text.h"
#include "tools/console/language.h"
#include "tools/match/arguments.h"
#include "tools/match/commands.h"
#include "tools/match/rating/rating_report.h"
#include "tools/match/results_json.h"
#include "vault/records/encoding.h"

namespace yueqi::match {
namespace {

// Whether a line near the start is a tag such as [Event "x"].
bool has_pgn_tags(std::string_view text) {
  return std::ranges::any_of(split(text.substr(0, 4096), '\n'), [](std::string_view line) {
    line = trim(line);
    return line.starts_with('[') && line.find("\"]") != std::string_view::npos;
  });
}

// False for a file that is left to the reader of records.
bool add_file(const std::string& file, std::string_view bytes, vault::Batch& batch, GamePool& pool) {
  if (!vault::is_text(bytes, batch.encoding())) return false;
  // Most files need no decoding, and a large one is then not copied.
  const bool is_plain = batch.encoding().empty() && bytes.find('\0') == std::string_view::npos &&
                        bytes.substr(0, 4096).find('\r') == std::string_view::npos && vault::is_utf8(bytes);
  const vault::DecodedText decoded = is_plain ? vault::DecodedText{} : vault::decode(bytes, batch.encoding());
  const std::string_view text = is_plain ? without_bom(bytes) : decoded.text;
  if (is_json(text)) {
    pool.add(parse_results(text));
    return true;
  }
  if (!has_pgn_tags(text)) return false;
  if (!decoded.damage.empty()) throw Error(decoded.damage);
  if (!decoded.doubt.empty()) batch.note(file, decoded.doubt);
  scan_pgn(text, pool);
  return true;
}

}  // namespace

GamePool gather_games(std::span<const std::string> paths, vault::Batch& batch) {
  GamePool pool;
  const std::vector<std::string> files = vault::list_files(paths);
  std::unordered_set<std::uint64_t> contents;
  int copies = 0;
  std::string first_copy;
  batch.read(
      files, [&](const vault::Record& record) { pool.add(record); },
      [&](const std::string& file, std::string_view bytes) {
        if (bytes.empty()) {
          batch.note(file, sentence("it is empty"));
        } else if (files.size() > 1 && !contents.insert(checksum(bytes)).second) {
          if (++copies == 1) first_copy = file;
        } else {
          return add_file(file, bytes, batch, pool);
        }
        return true;
      });
  if (copies > 0) batch.note(first_copy, sentence("it is a copy of another file; copies left out: {}", copies));
  // A list that lacks a file's games would be wrong without looking so.
  if (batch.skipped_files() > 0) fail("no list is made while a file cannot be read");
  if (pool.meetings().empty()) fail("no game has a result and two named players");
  return pool;
}

void rate_command(const RateRequest& request, const GamePool& pool) {
  RatingOptions options{.red_advantage = request.red_advantage};
  if (!request.anchor.empty()) {
    const auto [anchor, elo] = parse_anchor(request.anchor);
    const auto player = pool.find(anchor);
    if (!player) fail("the anchor {} is not among the players, such as {}", quote(anchor), quote(pool.names()[0]));
    options.anchor = Anchor{*player, elo};
  }
  const RatingReport report(pool, options);
  std::cout << (request.json ? report.json() : report.text());
  if (pool.repeats() > 0) warn(tr_error("games left out for repeating another move for move: {}", pool.repeats()));
  if (pool.unrated() > 0)
    warn(tr_error("games left out for lack of a result or of two named players: {}", pool.unrated()));
  if (request.json && report.groups() > 1)
    warn(tr_error("the players are not connected: they form {} groups", report.groups()));
}

}  // namespace yueqi::match

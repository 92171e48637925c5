#include "vault/records/read.h"

#include "engine/base/error.h"
#include "engine/base/files.h"
#include "vault/notation/glyphs.h"
#include "vault/records/encoding.h"
#include "vault/records/formats.h"
#include "vault/records/record_rules.h"

namespace yueqi::vault {
namespace {

// Without its first four bytes, since a search stops at each byte like its first, and every full-width digit has one.
constexpr std::string_view wide_dhtmlxq = std::string_view("ＤｈｔｍｌＸＱ").substr(4);

void read_text(std::string_view text, GameSink& sink) {
  if (is_cbf(text)) {
    read_cbf(text, sink);
  } else if (is_dhtmlxq(text)) {
    read_dhtmlxq(text, sink);
  } else if (text.find(wide_dhtmlxq) != std::string_view::npos && is_dhtmlxq(folded(text))) {
    read_dhtmlxq(folded(text), sink);
  } else if (is_table(text)) {
    read_table_games(text, sink);
  } else if (is_luna_record(text)) {
    read_luna_record(text, sink);
  } else {
    read_pgn(text, sink);
  }
}

// Without `house_rules`, a game of checkers is refused.
void read_bytes(std::string_view bytes, const ReadingVisitor& visit, std::string_view encoding,
                const RuleSettings* house_rules) {
  if (bytes.empty()) fail("the file is empty");
  GameSink sink(visit, encoding);
  Sentence advice;
  if (is_xqf(bytes)) {
    read_xqf(bytes, sink);
  } else if (is_ccbridge(bytes)) {
    read_ccbridge(bytes, sink);
  } else if (is_text(bytes, encoding)) {
    const DecodedText decoded = decode(bytes, encoding);
    sink.remark(decoded.damage, decoded.doubt);
    advice = decoded.doubt;
    if (house_rules != nullptr && is_checkers_pgn(decoded.text))
      return read_checkers_pgn(decoded.text, *house_rules, sink);
    read_text(decoded.text, sink);
    if (sink.count() == 0 && !decoded.damage.empty()) fail("no game found: {}", decoded.damage);
  } else if (bytes.find_first_not_of('\0') == std::string_view::npos) {
    fail("no game found: the file is damaged, and has nothing but zero bytes");
  } else if (bytes.starts_with("Yueqi vault") || bytes.starts_with("SQLite format 3")) {
    fail("no game found: this is an opening book or a database; `yueqi vault` reads books");
  } else {
    advice = utf16_advice();
  }
  if (sink.count() > 0) return;
  const Sentence refusal =
      sentence("no game found: this is not PGN, move text, EPD, CSV, XQF, DhtmlXQ, CBR, CBL, CBF or a Luna record");
  throw Error(with_advice(refusal, advice));
}

}  // namespace

void read_records(std::string_view bytes, const ReadingVisitor& visit, std::string_view encoding) {
  read_bytes(bytes, visit, encoding, nullptr);
}

void read_games(std::string_view bytes, const ReadingVisitor& visit, std::string_view encoding,
                const RuleSettings& house_rules) {
  const auto with_rules = [&](Reading& reading) {
    try {
      if (reading.record && reading.record->variant().is_xiangqi()) reading.record->rules = rules_of(*reading.record);
    } catch (const Error& error) {
      reading.error = sentence_of(error);
      reading.record.reset();
    }
    visit(reading);
  };
  read_bytes(bytes, with_rules, encoding, &house_rules);
}

Record read_record(std::string_view bytes, int number, std::string_view encoding) {
  Reading wanted;
  Sentence note;
  int count = 0;
  const auto keep_wanted = [&](Reading& reading) {
    if (count == 0) note = reading.note;
    if (++count == number) wanted = std::move(reading);
  };
  read_records(bytes, keep_wanted, encoding);
  if (wanted.number == 0) fail("there is no game {}: the file has {}", number, count);
  if (!wanted.record) throw Error(with_advice(sentence("game {}: {}", number, wanted.error), note));
  return std::move(*wanted.record);
}

Record load_record(const std::filesystem::path& path, int number, std::string_view encoding) {
  return parse_file(path, max_record_file_bytes,
                    [&](std::string_view bytes) { return read_record(bytes, number, encoding); });
}

}  // namespace yueqi::vault

#include "vault/records/read.h"

#include "engine/base/error.h"
#include "engine/base/files.h"
#include "vault/notation/glyphs.h"
#include "vault/records/encoding.h"
#include "vault/records/formats.h"

namespace yueqi::vault {
namespace {

void read_text(std::string_view text, GameSink& sink) {
  if (is_dhtmlxq(text)) {
    read_dhtmlxq(text, sink);
  } else if (text.find("ＤｈｔｍｌＸＱ") != std::string_view::npos && is_dhtmlxq(folded(text))) {
    read_dhtmlxq(folded(text), sink);
  } else if (is_luna_record(text)) {
    read_luna_record(text, sink);
  } else {
    read_pgn(text, sink);
  }
}

}  // namespace

void read_records(std::string_view bytes, const ReadingVisitor& visit) {
  if (bytes.empty()) fail("the file is empty");
  GameSink sink(visit);
  if (is_xqf(bytes)) {
    read_xqf(bytes, sink);
  } else if (is_ccbridge(bytes)) {
    read_ccbridge(bytes, sink);
  } else if (is_text(bytes)) {
    read_text(decode_text(bytes), sink);
  }
  if (sink.count() == 0) fail("no game found: this is not PGN, move text, XQF, DhtmlXQ, CBR, CBL or a Luna record");
}

Record read_record(std::string_view bytes, int number) {
  Reading wanted;
  int count = 0;
  read_records(bytes, [&](Reading& reading) {
    if (++count == number) wanted = std::move(reading);
  });
  if (wanted.number == 0) fail("there is no game {}: the file has {}", number, count);
  if (!wanted.record) fail("game {}: {}", number, wanted.error);
  return std::move(*wanted.record);
}

Record load_record(const std::filesystem::path& path, int number) {
  return parse_file(path, max_record_file_bytes, [&](std::string_view bytes) { return read_record(bytes, number); });
}

}  // namespace yueqi::vault

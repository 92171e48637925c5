#include "engine/base/text.h"
#include "engine/xiangqi/board/move_generation.h"
#include "tests/fuzz/target.h"
#include "tools/analysis/request.h"
#include "vault/notation/notation.h"
#include "vault/notation/position_line.h"
#include "vault/records/encoding.h"
#include "vault/records/formats.h"
#include "vault/records/write.h"
#include "vault/records/write_foreign.h"

namespace yueqi::records_fuzz {

using namespace yueqi::vault;

namespace {

// What was read must survive being written as PGN.
void check_reading(Reading& reading) {
  if (!reading.record) return fuzz::require(!reading.error.empty(), "a refused game has a reason");
  const Record& record = *reading.record;
  int games = 0;
  read_records(write_pgn(record, static_cast<Notation>(record.size() % 5)), [&](Reading& again) {
    ++games;
    fuzz::require(again.record && again.record->size() == record.size() && again.record->result == record.result &&
                      again.record->main_line() == record.main_line(),
                  "a game is read as it was written");
  });
  fuzz::require(games == 1, "one game is written as one game");
  write_luna(record, true);
  Losses losses;
  for (const std::string& bytes : {write_xqf(record, losses), write_dhtmlxq(record, losses)}) {
    const Record again = read_record(bytes);
    fuzz::require(again.size() == record.size() && again.main_line() == record.main_line(),
                  "a game is read as it was written for other programs");
  }
}

void read_with(void (*read)(std::string_view, GameSink&), std::string_view input) {
  int games = 0;
  const ReadingVisitor visit = [&](Reading& reading) {
    games += reading.record.has_value();
    try {
      check_reading(reading);
    } catch (const Error& error) {
      fuzz::require(false, error.what());
    }
  };
  GameSink sink(visit);
  read(input, sink);
  if (games == 0) fail("no game");
}

}  // namespace

// A FEN, a line feed and a move in any notation.
FUZZ_TARGET(notation) {
  const std::string_view fen = input.substr(0, input.find('\n'));
  const Position position = xiangqi::parse_fen(fen).position;
  for (const Move move : legal_moves(position)) {
    for (const Notation notation :
         {Notation::iccs, Notation::wxf, Notation::chinese, Notation::traditional, Notation::vietnamese}) {
      const std::string text = write_move(position, move, notation);
      try {
        fuzz::require(read_move(position, text, notation) == move, "a move is read as it was written");
      } catch (const Error& error) {
        fuzz::require(false, error.what());
      }
    }
  }
  fuzz::require(is_legal(position, read_move(position, trim(input.substr(fen.size())))),
                "a move that is read is legal");
}

// A FEN, EPD, a row, a link or moves.
FUZZ_TARGET(position_line) {
  const PositionText line = parse_position_line(input);
  Position position = line.fen.empty() ? standard_start().position : xiangqi::parse_fen(line.fen).position;
  for (const std::string& move : line.moves) position.make(read_move(position, move));
}

FUZZ_TARGET(request) {
  terminal::Request request;
  read_request(input, request);
  fuzz::require(request.question.limits.multi_pv >= 1, "a request asks for a line");
}

// Telling the encoding and the format.
FUZZ_TARGET(any_record) { read_records(input, check_reading); }

FUZZ_TARGET(pgn) { read_with(read_pgn, decode_text(input, Encoding::utf8)); }
FUZZ_TARGET(dhtmlxq) { read_with(read_dhtmlxq, decode_text(input, Encoding::utf8)); }
FUZZ_TARGET(luna_record) { read_with(read_luna_record, decode_text(input, Encoding::utf8)); }
FUZZ_TARGET(cbf) { read_with(read_cbf, decode_text(input, Encoding::utf8)); }
FUZZ_TARGET(table) { read_with(read_table_games, decode_text(input, Encoding::utf8)); }
FUZZ_TARGET(xqf) { read_with(read_xqf, input); }
FUZZ_TARGET(ccbridge) { read_with(read_ccbridge, input); }

}  // namespace yueqi::records_fuzz

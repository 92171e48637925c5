#include "tools/collection/typed_line.h"

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "vault/notation/position_line.h"
#include "vault/records/pgn_headers.h"

namespace yueqi::vault {

Record TypedLine::read(Notation notation) const {
  std::string text = join(fen);
  std::string played = join(moves);
  if (const auto at = text.find(" moves"); at != std::string::npos) {
    played = text.substr(at + 6) + ' ' + played;
    text.resize(at);
  }
  Record record(text.empty() || text == "startpos" ? standard_start() : parse_written_fen(text));
  Position position = record.start().position;
  Record::NodeId last = Record::root;
  for (const std::string& word : parse_position_line("startpos moves " + played).moves) {
    const Move move = read_move(position, word, notation);
    position.make(move);
    last = record.add(last, move);
  }
  return record;
}

}  // namespace yueqi::vault

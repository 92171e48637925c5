#include "tools/collection/typed_line.h"

#include "vault/notation/position_line.h"

namespace yueqi::vault {

Record TypedLine::read(Notation notation) const {
  const PositionText line = parse_position_words(fen, moves);
  Record record(line.fen.empty() ? standard_start() : xiangqi::parse_fen(line.fen));
  Position position = record.start().position;
  Record::NodeId last = Record::root;
  for (const std::string& word : line.moves) {
    const Move move = read_move(position, word, notation);
    position.make(move);
    last = record.add(last, move);
  }
  return record;
}

}  // namespace yueqi::vault

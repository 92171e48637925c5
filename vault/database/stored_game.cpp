#include "vault/database/stored_game.h"

#include <algorithm>

#include "engine/xiangqi/board/attacks.h"
#include "vault/book/varint.h"

namespace yueqi::vault {
namespace {

std::size_t take_count(ByteReader& reader) {
  if (const auto count = take_varint(reader)) return *count;
  fail("a number is too long");
}

void append_text(std::string& bytes, std::string_view text) {
  append_varint(bytes, text.size());
  bytes += text;
}

std::string take_text(ByteReader& reader) { return std::string(reader.take(take_count(reader))); }

void append_move(std::string& bytes, Move move) {
  bytes += static_cast<char>(point_of(move.from()));
  bytes += static_cast<char>(point_of(move.to()));
}

// Of a piece of the side to move, onto no piece of that side and no king.
Move move_from(std::string_view points, const Position& position) {
  const int from = static_cast<std::uint8_t>(points[0]);
  const int to = static_cast<std::uint8_t>(points[1]);
  const Move move(xiangqi::square_at(from), xiangqi::square_at(to));
  const Side mover = position.side_to_move();
  if (from >= xiangqi::point_count || to >= xiangqi::point_count || !belongs_to(position.at(move.from()), mover) ||
      belongs_to(position.at(move.to()), mover) || move.to() == position.king(~mover)) {
    fail("a move is illegal");
  }
  return move;
}

Move take_legal_move(ByteReader& reader, const Position& position) {
  const Move move = move_from(reader.take(2), position);
  if (!is_legal(position, move)) fail("a move is illegal");
  return move;
}

bool is_plain(const Record& record) {
  for (Record::NodeId id = Record::root; id < record.size(); ++id) {
    const Record::Notes& notes = record.notes(id);
    if (record.node(id).nesting > 0 || !notes.comment.empty() || !notes.preface.empty() || !notes.nags.empty()) {
      return false;
    }
  }
  return true;
}

// Depth first, so that equal trees give equal bytes however they were built. Each node has its ply, its move and its
// notes; the root has only notes.
std::string tree_bytes(const Record& record) {
  std::string bytes;
  for (std::vector<Record::NodeId> open{Record::root}; !open.empty();) {
    const Record::Node& node = record.node(open.back());
    const Record::Notes& notes = record.notes(open.back());
    open.pop_back();
    if (node.ply > 0) {
      append_varint(bytes, node.ply);
      append_move(bytes, node.move);
    }
    append_text(bytes, notes.comment);
    append_text(bytes, notes.preface);
    append_varint(bytes, notes.nags.size());
    for (const int nag : notes.nags) append_varint(bytes, nag);
    if (node.alternative != Record::root) open.push_back(node.alternative);
    if (node.next != Record::root) open.push_back(node.next);
  }
  return bytes;
}

void take_notes(ByteReader& reader, Record::Notes& notes) {
  notes.comment = take_text(reader);
  notes.preface = take_text(reader);
  for (std::size_t left = take_count(reader); left > 0; --left)
    notes.nags.push_back(static_cast<int>(take_count(reader)));
}

void restore_tree(Record& record, std::string_view bytes) {
  ByteReader reader(bytes);
  take_notes(reader, record.notes(Record::root));
  Position position = record.start().position;
  std::vector<xiangqi::Piece> captures;  // one for each ply up to `last`
  for (Record::NodeId last = Record::root; reader.remaining() > 0;) {
    const std::size_t ply = take_count(reader);
    if (ply == 0 || ply > captures.size() + 1) fail("a move is illegal");
    for (; captures.size() >= ply; last = record.node(last).parent) {
      position.unmake(record.node(last).move, captures.back());
      captures.pop_back();
    }
    const Move move = take_legal_move(reader, position);
    captures.push_back(position.make(move));
    last = record.add(last, move);
    take_notes(reader, record.notes(last));
  }
}

[[gnu::flatten]] void restore_line(Record& record, std::string_view bytes) {
  Position position = record.start().position;
  Record::NodeId last = Record::root;
  record.reserve(std::min<std::size_t>(bytes.size() / 2, Record::max_plies));
  for (ByteReader reader(bytes); reader.remaining() > 0;) {
    const Move move = take_legal_move(reader, position);
    position.make(move);
    last = record.add(last, move);
  }
}

}  // namespace

std::string StoredGame::line() const {
  const std::string board = start.substr(0, start.find(" - -"));
  return (xiangqi::start_fen.starts_with(board) ? "" : board) + moves;
}

std::string_view StoredGame::tag(std::string_view name) const {
  for (ByteReader reader(tags); reader.remaining() > 0;) {
    const std::string_view found = reader.take(take_count(reader));
    const std::string_view value = reader.take(take_count(reader));
    if (found == name) return value;
  }
  return {};
}

Position StoredGame::start_position() const {
  return start.empty() ? standard_start().position : xiangqi::parse_fen(start).position;
}

// Flattened, since the linker may keep an unoptimised copy of Position::make() from a tool.
[[gnu::flatten]] std::vector<Move> StoredGame::main_line(std::size_t most_plies) const {
  std::vector<Move> line(std::min(moves.size() / 2, most_plies));
  Position position = start_position();
  for (std::size_t ply = 0; ply < line.size(); ++ply) {
    position.make(line[ply] = move_from({&moves[2 * ply], 2}, position));
  }
  return line;
}

StoredGame stored_form(const Record& record) {
  StoredGame stored{.result = record.result};
  const xiangqi::Fen& start = record.start();
  if (start.position.key() != standard_start().position.key() || start.no_capture_plies > 0 || start.move_number != 1) {
    stored.start = to_fen(start.position, start.no_capture_plies, start.move_number);
  }
  for (Record::NodeId id = record.node(Record::root).next; id != Record::root; id = record.node(id).next) {
    append_move(stored.moves, record.node(id).move);
  }
  for (const auto& [name, value] : record.tags) {
    append_text(stored.tags, name);
    append_text(stored.tags, value);
  }
  if (!is_plain(record)) stored.tree = tree_bytes(record);
  return stored;
}

std::vector<std::pair<std::string, std::string>> restore_tags(std::string_view column) {
  std::vector<std::pair<std::string, std::string>> tags;
  for (ByteReader reader(column); reader.remaining() > 0;) {
    std::string name = take_text(reader);
    tags.emplace_back(std::move(name), take_text(reader));
  }
  return tags;
}

Record restore(const StoredGame& stored) {
  Record record(stored.start.empty() ? standard_start() : xiangqi::parse_fen(stored.start));
  record.result = stored.result;
  record.tags = restore_tags(stored.tags);
  if (stored.tree.empty()) {
    restore_line(record, stored.moves);
  } else {
    restore_tree(record, stored.tree);
  }
  return record;
}

}  // namespace yueqi::vault

#include "vault/book/blocks.h"

#include <algorithm>

#include "vault/book/varint.h"

namespace yueqi::vault {
namespace {

constexpr std::size_t usual_block_bytes = 2048;

// A position's first four bytes have a bit for each byte of its key that differs from the last key's, and these.
constexpr std::uint32_t only_black_bit = 1U << 28;
constexpr std::uint32_t only_mirrored_bit = 1U << 29;

// What follows a move. Those that a studied vault needs most fit in one byte.
enum Field : std::uint32_t {
  scope_bits = 3,
  games_field = 4,
  score_field = 8,
  search_field = 16,  // the nodes and the engine, unless they are those of the last move with that scope
  eval_field = 32,    // unless it is the score
  total_field = 64,   // unless it is the nodes
  as_twin_bit = 128,
  twin_games_field = 256,
  weight_field = 512,
  marks_field = 1024,
  note_field = 2048
};

// What a block's next position is written against.
struct Recent {
  Key key;
  std::array<Finding, scope_bits + 1> findings{};  // by scope
};

void append_score(std::string& block, int score) { append_varint(block, score < 0 ? -2 * score - 1 : 2 * score); }

void append_move(std::string& block, const Entry& entry, std::string_view note, Recent& recent) {
  const auto [games, wins, draws, losses, weight] = entry.counts;
  const Finding& finding = entry.finding;
  Finding& last = recent.findings[static_cast<int>(finding.scope)];
  const auto field_if = [](bool is_needed, Field field) { return is_needed ? field : 0U; };
  const std::uint32_t fields = static_cast<std::uint32_t>(finding.scope) | field_if(games > 0, games_field) |
                               field_if(finding.has_score(), score_field) |
                               field_if(finding.nodes != last.nodes || finding.engine != last.engine, search_field) |
                               field_if(finding.eval != finding.score, eval_field) |
                               field_if(finding.total != finding.nodes, total_field) |
                               field_if(entry.as_twin, as_twin_bit) | field_if(entry.twin_games > 0, twin_games_field) |
                               field_if(weight > 0, weight_field) | field_if(entry.marks.bits != 0, marks_field) |
                               field_if(!note.empty(), note_field);
  const auto put = [&](Field field, std::initializer_list<std::uint64_t> numbers) {
    if ((fields & field) == 0) return;
    for (const std::uint64_t number : numbers) append_varint(block, number);
  };
  append_number(block, entry.move.code());
  append_varint(block, fields);
  put(games_field, {games, wins, draws, losses});
  if ((fields & score_field) != 0) append_score(block, finding.score);
  put(search_field, {finding.nodes, finding.engine});
  if ((fields & eval_field) != 0) append_score(block, finding.eval);
  put(total_field, {finding.total});
  put(twin_games_field, {entry.twin_games});
  put(weight_field, {weight});
  put(marks_field, {entry.marks.bits});
  put(note_field, {note.size()});
  block += note;
  last = finding;
}

void append_position(std::string& block, std::span<const Entry> moves, const Contents& contents, Recent& recent) {
  std::uint32_t head = only_black_bit | only_mirrored_bit;
  for (const Entry& entry : moves)
    head &= (entry.only_black ? only_black_bit : 0) | (entry.only_mirrored ? only_mirrored_bit : 0);
  std::string changed;
  for (std::size_t at = 0; at < recent.key.bytes.size(); ++at) {
    if (moves[0].key.bytes[at] == recent.key.bytes[at]) continue;
    head |= 1U << at;
    changed += static_cast<char>(moves[0].key.bytes[at]);
  }
  recent.key = moves[0].key;
  append_number(block, head);
  block += changed;
  append_varint(block, moves.size());
  for (const Entry& entry : moves) append_move(block, entry, contents.note_of(entry), recent);
}

class BlockReader {
 public:
  BlockReader(std::string_view bytes, Contents& contents) : reader_(bytes), contents_(contents) {}

  bool has_more() const { return reader_.remaining() > 0; }

  void read_position() {
    const auto head = reader_.number<std::uint32_t>();
    for (std::size_t at = 0; at < recent_.key.bytes.size(); ++at) {
      if ((head >> at & 1) != 0) recent_.key.bytes[at] = reader_.number<std::uint8_t>();
    }
    for (std::uint32_t left = number(); left > 0; --left) {
      read_move({.key = recent_.key,
                 .move = Move::from_code(reader_.number<std::uint16_t>()),
                 .only_black = (head & only_black_bit) != 0,
                 .only_mirrored = (head & only_mirrored_bit) != 0});
    }
  }

  void read_first_version_position() {
    Entry entry;
    reader_.numbers<std::uint8_t>(entry.key.bytes);
    const std::uint32_t moves_and_side = number();
    entry.only_black = moves_and_side % 2 == 1;
    for (std::uint32_t left = moves_and_side / 2; left > 0; --left) {
      entry.move = Move::from_code(reader_.number<std::uint16_t>());
      entry.counts = {number(), number(), number(), number(), number()};
      add(entry);
    }
  }

 private:
  template <typename Number = std::uint32_t>
  Number number() {
    if (const auto value = take_varint<Number>(reader_)) return *value;
    fail("the vault is damaged: a count is too long");
  }

  std::int16_t score() {
    const std::uint32_t coded = number();
    require(coded <= 2 * Finding::mate);
    return static_cast<std::int16_t>(coded % 2 == 0 ? coded / 2 : ~(coded / 2));
  }

  void read_move(Entry entry) {
    const std::uint32_t fields = number();
    const auto has = [&](Field field) { return (fields & field) != 0; };
    Finding& last = recent_.findings[fields & scope_bits];
    Finding& finding = entry.finding;
    finding.scope = static_cast<Finding::Scope>(fields & scope_bits);
    if (has(games_field)) entry.counts = {number(), number(), number(), number()};
    if (has(score_field)) finding.score = score();
    finding.nodes = has(search_field) ? number<std::uint64_t>() : last.nodes;
    finding.engine = has(search_field) ? static_cast<std::uint8_t>(number()) : last.engine;
    finding.eval = has(eval_field) ? score() : finding.score;
    finding.total = has(total_field) ? number<std::uint64_t>() : finding.nodes;
    entry.as_twin = has(as_twin_bit);
    if (has(twin_games_field)) entry.twin_games = number();
    if (has(weight_field)) entry.counts.weight = number();
    if (has(marks_field)) entry.marks.bits = number() & Marks::all;
    require(finding.scope <= Finding::Scope::all && (finding.has_score() || !finding.bounds_the_rest()));
    add(entry);
    if (has(note_field)) contents_.add_note(entry, reader_.take(number()));
    last = finding;
  }

  void add(const Entry& entry) {
    require(entry.is_consistent() && (contents_.entries.empty() || comes_before(contents_.entries.back(), entry)));
    contents_.entries.push_back(entry);
  }

  static void require(bool holds) {
    if (!holds) fail("the vault is damaged: its moves are out of order or their counts do not add up");
  }

  ByteReader reader_;
  Contents& contents_;
  Recent recent_;
};

}  // namespace

std::span<const Entry> append_block(std::string& bytes, std::span<const Entry> entries, const Contents& contents) {
  Recent recent;
  for (const std::size_t start = bytes.size(); !entries.empty() && bytes.size() - start < usual_block_bytes;) {
    const auto end = std::ranges::find_if(entries, [&](const Entry& entry) { return entry.key != entries[0].key; });
    append_position(bytes, {entries.begin(), end}, contents, recent);
    entries = {end, entries.end()};
  }
  return entries;
}

void read_block(std::string_view bytes, std::uint32_t version, Contents& contents) {
  for (BlockReader reader(bytes, contents); reader.has_more();) {
    version == 1 ? reader.read_first_version_position() : reader.read_position();
  }
}

}  // namespace yueqi::vault

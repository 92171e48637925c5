#include "vault/records/formats.h"

#include <algorithm>
#include <utility>

#include "engine/base/error.h"
#include "engine/xiangqi/board/move_text.h"
#include "vault/records/pgn_headers.h"

namespace yueqi::vault {
namespace {

// Where a stored node belongs.
struct Branch {
  Position position;
  Record::NodeId parent = Record::root;
  int ply = 1;
  bool is_main = true;
  bool is_dead = false;  // below an illegal move
};

StoredNode read_at_ply(const std::function<StoredNode()>& read_node, int ply) {
  try {
    return read_node();
  } catch (const Error& error) {
    fail("ply {}: {}", ply, error);
  }
}

void advance(Branch& branch, const StoredNode& node, Record& record, Sentences& warnings) {
  if (branch.is_dead) return;
  if (const Sentence fault = move_objection(branch.position, node.move); !fault.empty()) {
    reject_move(branch.is_main, branch.ply, fault, warnings);
    branch.is_dead = true;
    return;
  }
  branch.parent = record.add(branch.parent, node.move);
  record.add_comment(branch.parent, node.comment);
  branch.position.make(node.move);
}

}  // namespace

void GameSink::remark(Sentence damage, Sentence note) {
  damage_ = std::move(damage);
  note_ = std::move(note);
}

void GameSink::add_game(const std::function<Record(Sentences&)>& build) {
  Reading reading{.number = ++count_, .damage = std::exchange(damage_, {}), .note = std::exchange(note_, {})};
  try {
    reading.record = build(reading.warnings);
  } catch (const Error& error) {
    reading.error = sentence_of(error);
    reading.warnings.clear();
  }
  visit_(reading);
}

xiangqi::Fen checked_start(xiangqi::Setup setup, Move first_move) {
  if (setup.points == xiangqi::Setup{}.points) fail("bad start position: the board is empty");
  if (on_board(first_move.from())) {
    if (const auto mover = setup[first_move.from()]) setup.side_to_move = mover->side;
  }
  try {
    return {build_position(setup)};
  } catch (const Error& error) {
    fail("bad start position: {}", error);
  }
}

xiangqi::Fen start_from_fen(std::string_view text, Move first_move) {
  xiangqi::Fen fen;
  try {
    fen = parse_written_fen(text);
  } catch (const Error& error) {
    fail("bad start position: {}", error);
  }
  fen.position = checked_start(setup_of(fen.position), first_move).position;
  return fen;
}

xiangqi::Setup setup_from_piece_list(std::span<const Square, 32> squares) {
  constexpr std::string_view order = "RNBAKABNRCCPPPPPrnbakabnrccppppp";
  xiangqi::Setup setup;
  for (std::size_t piece = 0; piece < order.size(); ++piece) {
    if (squares[piece] == Square::none) continue;
    if (setup[squares[piece]]) fail("bad start position: two pieces stand on {}", to_text(squares[piece]));
    setup[squares[piece]] = xiangqi::parse_piece_letter(order[piece]);
  }
  return setup;
}

Square square_of_digits(std::string_view digits) {
  return digits[0] == '9' ? Square::none : xiangqi::make_square(digits[0] - '0', '9' - digits[1]);
}

std::string without_entities(std::string_view text) {
  constexpr std::array<std::pair<std::string_view, char>, 5> entities{
      {{"&nbsp;", ' '}, {"&amp;", '&'}, {"&lt;", '<'}, {"&gt;", '>'}, {"&quot;", '"'}}};
  std::string plain;
  for (auto at = text.find('&'); at != std::string_view::npos; at = text.find('&')) {
    plain += text.substr(0, at);
    text.remove_prefix(at);
    const auto found =
        std::ranges::find_if(entities, [&](const auto& entity) { return text.starts_with(entity.first); });
    plain += found == entities.end() ? '&' : found->second;
    text.remove_prefix(found == entities.end() ? 1 : found->first.size());
  }
  return plain += text;
}

Sentence move_objection(const Position& position, Move move) {
  if (is_legal(position, move)) return {};
  if (!on_board(move.from()) || !on_board(move.to()))
    return sentence("the move is illegal: it names a square off the board");
  return sentence("{} is illegal: {}", to_text(move), why_illegal(position, move));
}

void check_legal(const Position& position, Move move) {
  if (Sentence fault = move_objection(position, move); !fault.empty()) throw Error(std::move(fault));
}

void reject_move(bool on_main_line, int ply, const Sentence& cause, Sentences& warnings) {
  constexpr std::size_t most_warnings = 1000;
  if (on_main_line) fail("ply {}: {}", ply, cause);
  if (warnings.size() == most_warnings) fail("more than {} variations are faulty", most_warnings);
  warnings.push_back(sentence("ply {} of a variation, which is cut there: {}", ply, cause));
}

Record read_stored_tree(const xiangqi::Setup& setup, const std::function<StoredNode()>& read_node,
                        Sentences& warnings) {
  const StoredNode root = read_node();
  StoredNode node = root.has_next ? read_at_ply(read_node, 1) : StoredNode{};
  Record record(checked_start(setup, node.move));
  record.add_comment(Record::root, root.comment);
  if (!root.has_next) return record;

  std::vector<Branch> waiting;
  for (Branch branch{record.start().position};; node = read_at_ply(read_node, branch.ply)) {
    if (node.has_alternative) {
      waiting.push_back(branch);
      waiting.back().is_main = false;
    }
    advance(branch, node, record, warnings);
    if (node.has_next) {
      if (++branch.ply > Record::max_plies) fail("a line is longer than the limit of {} plies", Record::max_plies);
      continue;
    }
    if (waiting.empty()) return record;
    branch = waiting.back();
    waiting.pop_back();
  }
}

}  // namespace yueqi::vault

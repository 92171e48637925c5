// The reader of each format, and what they share. Callers outside this folder use read.h.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "vault/records/read.h"

namespace yueqi::vault {

// Numbers the games of a file, and keeps one game's failure from the others.
class GameSink {
 public:
  // `encoding` is the one that the user named, if any.
  explicit GameSink(const ReadingVisitor& visit, std::string_view encoding = {}) : visit_(visit), encoding_(encoding) {}

  std::string_view encoding() const { return encoding_; }
  // What was found about the file as a whole goes out with its first game.
  void remark(Sentence damage, Sentence note);

  // `build` throws Error to refuse the game.
  void add_game(const std::function<Record(Sentences&)>& build);
  int count() const { return count_; }

 private:
  const ReadingVisitor& visit_;
  std::string_view encoding_;
  Sentence damage_;
  Sentence note_;
  int count_ = 0;
};

// These take a file's bytes.
bool is_xqf(std::string_view bytes);
void read_xqf(std::string_view bytes, GameSink& sink);
bool is_ccbridge(std::string_view bytes);
void read_ccbridge(std::string_view bytes, GameSink& sink);

// These take decoded text.
bool is_dhtmlxq(std::string_view text);
void read_dhtmlxq(std::string_view text, GameSink& sink);
bool is_cbf(std::string_view text);
void read_cbf(std::string_view text, GameSink& sink);
bool is_luna_record(std::string_view text);
void read_luna_record(std::string_view text, GameSink& sink);
bool is_table(std::string_view text);
void read_table_games(std::string_view text, GameSink& sink);
void read_pgn(std::string_view text, GameSink& sink);
bool is_checkers_pgn(std::string_view text);
void read_checkers_pgn(std::string_view text, const RuleSettings& house_rules, GameSink& sink);

// Throws Error if the position cannot arise. If `first_move` starts from a piece, that piece's side is to move.
xiangqi::Fen checked_start(xiangqi::Setup setup, Move first_move = {});

// The same from a FEN as people write it.
xiangqi::Fen start_from_fen(std::string_view text, Move first_move);

// XQF and DhtmlXQ list 32 pieces in this order. Square::none is off the board. Throws Error if two share a square.
xiangqi::Setup setup_from_piece_list(std::span<const Square, 32> squares);

// DhtmlXQ and CBF write a square as two digits: the file, and 9 less the rank. Square::none off the board.
Square square_of_digits(std::string_view digits);

// Empty if the move is legal.
Sentence move_objection(const Position& position, Move move);
// Throws Error with that objection.
void check_legal(const Position& position, Move move);
// A bad move refuses the game if it is on the main line. Elsewhere it only ends its variation, with a warning.
void reject_move(bool on_main_line, int ply, const Sentence& cause, Sentences& warnings);

// XQF and CBR store a tree as: a node, its continuation's subtree, its alternative. The first node has no move.
struct StoredNode {
  Move move{};
  bool has_next = false;
  bool has_alternative = false;
  std::string comment;
};
// Calls `read_node` until the tree is whole. `setup` has the side to move for a game without moves.
Record read_stored_tree(const xiangqi::Setup& setup, const std::function<StoredNode()>& read_node, Sentences& warnings);

// Text that was copied from a web page, with &nbsp; and the other common entities put back as characters.
std::string without_entities(std::string_view text);

// XQF's and CBR's result byte.
inline Result stored_result(unsigned code) { return code <= 3 ? static_cast<Result>(code) : Result::unknown; }

}  // namespace yueqi::vault

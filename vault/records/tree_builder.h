// Playing a game's tokens into a Record, under one reading of its notation.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "vault/records/formats.h"
#include "vault/records/pgn_tokens.h"

namespace yueqi::vault {

class TreeBuilder {
 public:
  // The record has its start position and no moves.
  TreeBuilder(Record record, const Dialect& dialect);

  // Throws Error at a fault on the main line, and then has the moves before it.
  void play(std::span<const Token> tokens);

  Record& record() { return record_; }
  Sentences& warnings() { return warnings_; }

 private:
  struct Line {
    Position position;
    Position before;  // the last move
    Record::NodeId node = Record::root;
    bool has_move = false;
    bool is_dead = false;  // after a faulty move
  };

  int ply() const { return record_.node(line_.node).ply + 1; }
  void take(const Token& token);
  void reject(const Sentence& cause);
  void move(const Token& token);
  Move choose(const WrittenMove& move);
  unsigned survivors(const Meanings& meanings);
  void comment(std::string_view text);
  void result(Result stated);
  void open();
  void close();

  Record record_;
  Dialect dialect_;
  Line line_;
  std::vector<Line> outer_lines_;
  std::span<const Token> later_;  // the tokens after the present one
  std::int64_t steps_left_ = 0;   // for looking ahead, which must not take quadratic time
  std::string preface_;
  Sentences warnings_;
};

}  // namespace yueqi::vault

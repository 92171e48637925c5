#include "vault/records/tree_builder.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "engine/base/error.h"
#include "engine/base/text.h"

namespace yueqi::vault {
namespace {

using Type = Token::Type;

// A position that the moves so far may have led to, and a bit for each first move that leads there.
struct Possibility {
  Position position;
  unsigned origins = 0;
};

constexpr std::size_t most_possibilities = 256;

void add_possibility(std::vector<Possibility>& all, Position position, Move move, unsigned origins) {
  position.make(move);
  const auto same = std::ranges::find(all, position.key(), [](const Possibility& one) { return one.position.key(); });
  if (same == all.end()) return all.push_back({position, origins});
  same->origins |= origins;
}

}  // namespace

TreeBuilder::TreeBuilder(Record record, const Dialect& dialect)
    : record_(std::move(record)), dialect_(dialect), line_{record_.start().position, record_.start().position} {}

void TreeBuilder::play(std::span<const Token> tokens) {
  steps_left_ = 64 * std::ssize(tokens);
  record_.reserve(std::min<std::size_t>(tokens.size(), 512));
  for (later_ = tokens; !later_.empty();) {
    const Token& token = later_.front();
    later_ = later_.subspan(1);
    take(token);
  }
  if (!outer_lines_.empty()) fail("ply {}: truncated: a variation is not closed", ply());
}

void TreeBuilder::take(const Token& token) {
  if (token.type == Type::open) return open();
  if (token.type == Type::close) return close();
  if (token.type == Type::unclosed_comment) fail("ply {}: truncated: a comment is not closed", ply());
  if (line_.is_dead) return;
  switch (token.type) {
    case Type::move: return move(token);
    case Type::comment:
    case Type::prose: return comment(token.text);
    case Type::result: return result(static_cast<Result>(token.value));
    case Type::unknown: return reject(sentence("{} is not a move", quote(token.text)));
    case Type::nag:
      if (line_.has_move && token.value != 0) record_.notes(line_.node).nags.push_back(token.value);
      return;
    default: return;
  }
}

void TreeBuilder::reject(const Sentence& cause) {
  reject_move(outer_lines_.empty(), ply(), cause, warnings_);
  line_.is_dead = true;
}

void TreeBuilder::move(const Token& token) {
  Move found{};
  try {
    found = choose({token.text, token.move});
  } catch (const Error& error) {
    return reject(sentence_of(error));
  }
  line_.node = record_.add(line_.node, found);
  if (!preface_.empty()) record_.notes(line_.node).preface = std::exchange(preface_, {});
  line_.before = line_.position;
  line_.position.make(found);
  line_.has_move = true;
}

// Of several meanings, the one under which the rest of the line is legal.
Move TreeBuilder::choose(const WrittenMove& move) {
  const Meanings meanings = meanings_of(line_.position, move, dialect_);
  if (meanings.count == 1) return meanings.moves[0];
  const unsigned left = meanings.count > 1 ? survivors(meanings) : 0;
  if (std::has_single_bit(left)) return meanings.moves[std::countr_zero(left)];
  return resolve(line_.position, move, dialect_);
}

// A bit for each meaning that the later moves of this line allow.
unsigned TreeBuilder::survivors(const Meanings& meanings) {
  std::vector<Possibility> now;
  for (int at = 0; at < meanings.count; ++at) add_possibility(now, line_.position, meanings.moves[at], 1U << at);
  unsigned alive = (1U << meanings.count) - 1;
  int depth = 0;
  for (const Token& token : later_) {
    depth += (token.type == Token::Type::open) - (token.type == Token::Type::close);
    if (depth < 0 || std::has_single_bit(alive) || --steps_left_ < 0 || now.size() > most_possibilities) break;
    if (depth > 0 || token.type != Token::Type::move) continue;
    steps_left_ -= std::ssize(now);
    std::vector<Possibility> next;
    for (const auto& [position, origins] : now) {
      const Meanings found = meanings_of(position, {token.text, token.move}, dialect_);
      for (int at = 0; at < found.count; ++at) add_possibility(next, position, found.moves[at], origins);
    }
    // That move is illegal whatever this one means. On the main line, any that gets so far lets the error name it.
    if (next.empty()) return outer_lines_.empty() ? 1U << std::countr_zero(alive) : alive;
    now = std::move(next);
    alive = 0;
    for (const Possibility& possibility : now) alive |= possibility.origins;
  }
  return alive;
}

void TreeBuilder::comment(std::string_view text) {
  if (line_.has_move || outer_lines_.empty()) return record_.add_comment(line_.node, text);
  if (!preface_.empty()) preface_ += ' ';
  preface_ += trim(text);
}

void TreeBuilder::result(Result stated) {
  if (!outer_lines_.empty() || stated == Result::unknown) return;
  if (record_.result != Result::unknown && record_.result != stated) {
    warnings_.push_back(sentence("the Result tag says {}, but the moves end with {}, which is kept",
                                 result_text(record_.result), result_text(stated)));
  }
  record_.result = stated;
}

void TreeBuilder::open() {
  if (std::ssize(outer_lines_) == Record::max_nesting) {
    fail("ply {}: variations nest deeper than the limit of {}", ply(), Record::max_nesting);
  }
  outer_lines_.push_back(line_);
  if (line_.is_dead) return;
  if (!line_.has_move) return reject(sentence("no move comes before it"));
  line_ = {line_.before, line_.before, record_.node(line_.node).parent};
}

void TreeBuilder::close() {
  if (outer_lines_.empty()) fail("ply {}: ')' closes no variation", ply());
  line_ = outer_lines_.back();
  outer_lines_.pop_back();
  if (!preface_.empty()) record_.add_comment(line_.node, std::exchange(preface_, {}));
}

}  // namespace yueqi::vault

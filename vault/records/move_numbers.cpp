#include "vault/records/move_numbers.h"

#include <algorithm>
#include <utility>

#include "engine/base/error.h"
#include "engine/base/text.h"

namespace yueqi::vault {
namespace {

using Type = Token::Type;

// The main line from one move number up to the next.
struct Stretch {
  int number = 0;  // 0 before the first
  int ply = 1;     // of the move that the number counts from
  const Token* prose = nullptr;
  const Token* doubtful_prose = nullptr;
  int prose_ply = 0;
};

std::vector<Stretch> stretches_of(const std::vector<Token>& tokens) {
  std::vector<Stretch> stretches(1);
  int depth = 0;
  int ply = 1;
  bool after_ellipsis = false;
  for (const Token& token : tokens) {
    depth += (token.type == Type::open) - (token.type == Type::close);
    if (depth > 0) continue;
    if (token.type == Type::prose) {
      stretches.back().prose = &token;
      stretches.back().prose_ply = ply;
      if (token.value != 0) stretches.back().doubtful_prose = &token;
    }
    after_ellipsis |= token.type == Type::ellipsis;
    if (token.type != Type::move) continue;
    // A number is repeated after a comment.
    if (token.value != 0 && token.value != stretches.back().number) {
      stretches.push_back({token.value, ply - after_ellipsis});
    }
    after_ellipsis = false;
    ++ply;
  }
  return stretches;
}

}  // namespace

void check_move_numbers(const std::vector<Token>& tokens, const xiangqi::Fen& start, Sentences& warnings) {
  const std::vector<Stretch> stretches = stretches_of(tokens);
  // Some writers number every ply.
  bool counts_plies = stretches.size() > 2;
  for (std::size_t at = 2; at < stretches.size(); ++at) counts_plies &= stretches[at].ply == stretches[at - 1].ply + 1;
  const bool black_starts = start.position.side_to_move() == Side::black;

  const Token* doubtful = stretches[0].doubtful_prose;
  for (std::size_t at = 1; at < stretches.size(); ++at) {
    const Stretch& stretch = stretches[at];
    if (stretch.doubtful_prose != nullptr) doubtful = stretch.doubtful_prose;
    if (at + 1 == stretches.size()) break;
    const Stretch& next = stretches[at + 1];
    const int plies = next.ply - stretch.ply;
    const int expected = (next.number - stretch.number) * (counts_plies ? 1 : 2);
    if (plies == expected || (black_starts && stretch.ply == 1 && plies == expected - 1)) {
      if (!counts_plies || stretches.size() > 3) doubtful = nullptr;
      continue;
    }
    if (plies < expected && stretch.prose != nullptr) {
      fail("ply {}: {} is not a move", stretch.prose_ply, quote(stretch.prose->text));
    }
    warnings.push_back(sentence("ply {}: move {} comes {} after move {}, so moves are missing, doubled or misnumbered",
                                next.ply, next.number, plural(plies, "{} ply", "{} plies"), stretch.number));
    break;
  }
  if (stretches.size() > 1 && stretches[1].number > 1 && stretches[1].ply == 1 && start.move_number == 1 &&
      start.position.key() == standard_start().position.key()) {
    warnings.push_back(sentence("the game begins with move {}, so its first moves or its start position are missing",
                                stretches[1].number));
  }
  if (doubtful != nullptr) {
    warnings.push_back(
        sentence("{} is kept as a comment, but may hold a move or quote those beside it", quote(doubtful->text)));
  }
}

}  // namespace yueqi::vault

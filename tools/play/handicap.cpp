#include "tools/play/handicap.h"

#include <algorithm>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "tools/play/chinese_words.h"

namespace yueqi::play {
namespace {

struct Handicap {
  std::string_view names;
  std::string_view red_half;  // of the FEN, from the pawns' rank
};

// A single piece is by custom the left one. The nine are the pawns, advisors and bishops.
constexpr Handicap handicaps[]{{"knight 单马 單馬 左马 左馬 一马 一馬 马 馬", "P1P1P1P1P/1C5C1/9/R1BAKABNR"},
                               {"right-knight 右马 右馬", "P1P1P1P1P/1C5C1/9/RNBAKAB1R"},
                               {"two-knights 双马 雙馬", "P1P1P1P1P/1C5C1/9/R1BAKAB1R"},
                               {"cannon 单炮 單炮 左炮 一炮 炮", "P1P1P1P1P/7C1/9/RNBAKABNR"},
                               {"two-cannons 双炮 雙炮", "P1P1P1P1P/9/9/RNBAKABNR"},
                               {"rook 单车 單車 左车 左車 一车 一車 车 車", "P1P1P1P1P/1C5C1/9/1NBAKABNR"},
                               {"nine-pieces 九子", "9/1C5C1/9/RN2K2NR"}};

}  // namespace

bool names_handicap(std::string_view text) { return text.starts_with("让") || text.starts_with("讓"); }

std::string handicap_fen(std::string_view name) {
  const std::string word = plain_word(name.substr(names_handicap(name) ? std::string_view("让").size() : 0));
  for (const Handicap& handicap : handicaps) {
    if (std::ranges::count(split_words(handicap.names), word) > 0)
      return formatted("rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/{} w - - 0 1", handicap.red_half);
  }
  fail("{} is no handicap: they are knight, right-knight, two-knights, cannon, two-cannons, rook and nine-pieces",
       quote(name));
}

}  // namespace yueqi::play

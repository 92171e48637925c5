#include "vault/notation/position_line.h"

#include <algorithm>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/checkers/rules/fen.h"
#include "engine/xiangqi/board/move_text.h"
#include "vault/notation/glyphs.h"
#include "vault/notation/notation.h"

namespace yueqi {

Variant parse_variant(std::string_view text) {
  text = trim(text);
  const std::size_t end = std::min(text.find_first_of(" \t:"), text.size());
  const std::string_view armies = trim(text.substr(std::min(end + 1, text.size())));
  const std::string game = lower_case(text.substr(0, end));
  if (game == "xiangqi" && armies.empty()) return {};
  if (game != "checkers") fail("unknown variant {}: the games are xiangqi and checkers [ARMIES]", quote(text));
  checkers::parse_seats(armies);
  return {game, join(split_words(armies), "")};
}

namespace vault {
namespace {

bool is_move_number_or_result(std::string_view word) {
  const bool number = word.ends_with('.') && word.find_first_not_of("0123456789.") == std::string_view::npos;
  return number || word == "*" || word == "1-0" || word == "0-1" || word == "1/2-1/2";
}

bool is_iccs_word(std::string_view word) { return xiangqi::parse_move(word).has_value(); }

// A FEN has no fixed number of fields, so it runs up to whatever cannot be one.
bool follows_fen(std::string_view word) {
  return lower_case(word) == "moves" || is_move_number_or_result(word) || is_iccs_word(word) ||
         (word.size() >= 4 && word.find_first_not_of("0123456789") != std::string_view::npos && looks_like_move(word));
}

}  // namespace

PositionText parse_position_line(std::string_view text) {
  const std::string plain = folded(text);
  std::string_view bare = trim(plain);
  if (bare.size() > 1 && bare.front() == '"' && bare.back() == '"') bare = bare.substr(1, bare.size() - 2);
  const std::vector<std::string_view> words = split_words(bare);
  auto word = words.begin();
  const auto skip = [&](std::string_view keyword) {
    const bool found = word != words.end() && lower_case(*word) == keyword;
    word += found;
    return found;
  };

  PositionText line;
  skip("position");
  const bool announces_fen = skip("fen");
  if (!skip("startpos") && word != words.end()) {
    const bool is_board = word->find('/') != std::string_view::npos && !is_move_number_or_result(*word);
    if (is_board || announces_fen) {
      const auto end = std::find_if(word + is_board, words.end(), follows_fen);
      line.fen = join(std::span(word, end));
      word = end;
    }
  }
  skip("moves");
  for (; word != words.end(); ++word) {
    if (!is_move_number_or_result(*word)) line.moves.emplace_back(*word);
  }
  return line;
}

PositionText parse_labelled_position_line(std::string_view text) {
  const std::vector<std::string_view> words = split_words(text);
  const bool has_label = words.size() > 1 && is_iccs_word(words[1]) && !looks_like_move(words[0]) &&
                         std::ranges::count(words[0], '/') < xiangqi::rank_count - 1;
  return parse_position_line(has_label ? text.substr(words[1].data() - text.data()) : text);
}

}  // namespace vault
}  // namespace yueqi

#include "vault/records/quoted_moves.h"

#include <algorithm>
#include <span>
#include <utility>

namespace yueqi::vault {
namespace {

using Type = Token::Type;

bool is_words(const Token& token) { return token.type == Type::prose || token.type == Type::unknown; }

// A quoted move runs on into a comma or a word. One of the game is followed by a space, a mark or nothing.
bool stands_free(std::span<const Token> round, std::size_t at) {
  if (at + 1 == round.size() || !(is_words(round[at + 1]) || round[at + 1].type == Type::move)) return true;
  const Glyphs gap(std::string_view(round[at].text.end(), round[at + 1].text.begin()));
  return gap.peek() == ' ' || gap.peek() == '\n';
}

// The place of the move that answers the round's first, or 0 if that is not clear.
std::size_t answer_in(std::span<const Token> round) {
  std::vector<std::size_t> free;
  std::size_t resumed = 0;
  for (std::size_t at = 1; at < round.size(); ++at) {
    if (round[at].type != Type::move || !stands_free(round, at)) continue;
    free.push_back(at);
    if (round[at - 1].type == Type::ellipsis) resumed = at;
  }
  if (resumed != 0 || free.empty()) return resumed;
  // Moves that stand free before any word are the game's own, however many they are.
  const auto words = std::ranges::find_if(round, is_words) - round.begin();
  const auto early = std::ranges::count_if(free, [&](std::size_t at) { return std::cmp_less(at, words); });
  return early == 1 || (early == 0 && free.size() == 1) ? free[0] : 0;
}

// After the last number the game may go on without one, and then its last move stands free.
bool ends_in_note(std::span<const Token> round) {
  std::size_t last = round.size() - 1;
  while (round[last].type != Type::move) --last;
  return !stands_free(round, last) || (last > 0 && round[last - 1].type == Type::ellipsis);
}

// Appends the round, with one token of prose for each run of words and quoted moves.
void add_round(std::span<const Token> round, std::size_t answer, bool is_doubtful, std::vector<Token>& kept) {
  bool in_note = false;
  for (std::size_t at = 0; at < round.size(); ++at) {
    const Token& token = round[at];
    const bool is_quoted = is_words(token) || (token.type == Type::move && at != 0 && at != answer);
    if (in_note && (is_quoted || token.type == Type::nag)) {
      kept.back().text = {kept.back().text.begin(), token.text.end()};
    } else {
      kept.push_back(is_quoted ? Token{Type::prose, token.text, is_doubtful} : token);
      in_note = is_quoted;
    }
  }
}

}  // namespace

void gather_quoted_moves(std::vector<Token>& tokens) {
  if (std::ranges::none_of(tokens, is_words)) return;
  // A round runs from a numbered move of the main line up to one with another number.
  std::vector<std::size_t> starts;
  int depth = 0;
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    const Token& token = tokens[at];
    depth += (token.type == Type::open) - (token.type == Type::close);
    const bool is_numbered = depth == 0 && token.type == Type::move && token.value != 0;
    if (is_numbered && (starts.empty() || token.value != tokens[starts.back()].value)) starts.push_back(at);
  }
  if (starts.empty()) return;
  std::vector<Token> kept(tokens.begin(), tokens.begin() + static_cast<std::ptrdiff_t>(starts[0]));
  for (std::size_t number = 0; number < starts.size(); ++number) {
    const bool is_last = number + 1 == starts.size();
    const std::size_t first = starts[number];
    const auto round =
        std::span<const Token>(tokens).subspan(first, (is_last ? tokens.size() : starts[number + 1]) - first);
    const auto count = [&](Type type) { return std::ranges::count(round, type, &Token::type); };
    const bool is_closed =
        is_last ? number > 0 && ends_in_note(round) : tokens[starts[number + 1]].value == round[0].value + 1;
    const bool opens_with_black = first > 0 && tokens[first - 1].type == Type::ellipsis;
    const bool has_note =
        count(Type::move) > 2 - opens_with_black && count(Type::open) == 0 && std::ranges::any_of(round, is_words);
    const std::size_t answer = has_note && is_closed && !opens_with_black ? answer_in(round) : 0;
    if (answer != 0 || (has_note && is_closed && opens_with_black)) {
      add_round(round, answer, is_last, kept);
    } else {
      kept.insert(kept.end(), round.begin(), round.end());
    }
  }
  tokens = std::move(kept);
}

}  // namespace yueqi::vault

#include "tools/play/checkers_pgn.h"

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "vault/records/pgn_headers.h"
#include "vault/records/write.h"

namespace yueqi::play {
namespace {

using vault::Glyphs;
using vault::tag_line;

bool at_blank(const Glyphs& glyphs) { return glyphs.peek() == ' ' || glyphs.peek() == '\n'; }

void skip_blanks_and_comments(Glyphs& glyphs) {
  while (at_blank(glyphs) || vault::is_one_of(glyphs.peek(), U"{;%")) {
    const char32_t first = glyphs.take();
    if (first == ';' || first == '%') glyphs.skip_bytes(glyphs.rest_of_line().size());
    if (first != '{') continue;
    const std::size_t end = glyphs.rest().find('}');
    if (end == std::string_view::npos) fail("a comment is never closed");
    glyphs.skip_bytes(end + 1);
  }
}

void read_moves(Glyphs& glyphs, CheckersPgn& pgn) {
  const auto referee = referee_at(pgn.variant, pgn.game);
  pgn.game.fen = referee->fen();
  for (; !glyphs.done() && glyphs.peek() != '['; skip_blanks_and_comments(glyphs)) {
    const Glyphs start = glyphs;
    while (!glyphs.done() && !at_blank(glyphs) && glyphs.peek() != '{') glyphs.take();
    const std::string word = vault::folded(glyphs.since(start));
    if (const auto result = vault::parse_result(word)) {
      pgn.header.result = *result;
      return;
    }
    const std::string move = word.substr(word.rfind('.') + 1);  // without a move number
    if (std::ssize(pgn.game.moves) > vault::Record::max_plies) fail("more than {} moves", vault::Record::max_plies);
    try {
      if (!move.empty()) pgn.game.moves.push_back(referee->play(move));
    } catch (const Error& error) {
      fail("move {}: {}", pgn.game.moves.size() + 1, error.what());
    }
  }
}

}  // namespace

std::string write_checkers_pgn(const CheckersPgn& pgn) {
  const auto referee = referee_at(pgn.variant, {pgn.game.fen, {}});
  const std::string_view result = result_text(pgn.header.result);
  std::string text = tag_line("Game", "Chinese Checkers") + tag_line("Variant", pgn.variant.text());
  for (const auto& [name, value] : pgn.header.tags) text += tag_line(name, value);
  text += tag_line("Result", result) + tag_line("FEN", referee->fen());
  int seat = referee->seat_to_move();
  int round = 0;
  for (const std::string& move : pgn.game.moves) {
    if (seat == 0 || round == 0) text += formatted("\n{}{}", ++round, seat == 0 ? "." : "...");
    text += ' ' + move;
    seat = (seat + 1) % referee->seat_count();
  }
  return formatted("{}\n{}\n", text, result);
}

std::optional<CheckersPgn> read_checkers_pgn(std::string_view text) {
  constexpr std::size_t most_tags = 1000;
  // Whatever stands above the first tag is a title.
  Glyphs glyphs(text.substr(std::min(text.find('['), text.size())));
  CheckersPgn pgn;
  vault::Record& header = pgn.header;
  for (auto tag = scan_tag(glyphs); tag && header.tags.size() < most_tags; tag = scan_tag(glyphs)) {
    header.set_tag(tag->name, tag->value);
    while (at_blank(glyphs)) glyphs.take();
  }
  const bool has_variant = lower_case(header.tag("Variant")).starts_with("checkers");
  if (!has_variant && lower_case(header.tag("Game")) != "chinese checkers") return std::nullopt;
  pgn.variant = parse_variant(has_variant ? header.tag("Variant") : "checkers");
  pgn.game.fen = header.tag("FEN");
  header.result = vault::parse_result(header.tag("Result")).value_or(vault::Result::unknown);
  skip_blanks_and_comments(glyphs);
  read_moves(glyphs, pgn);
  return pgn;
}

}  // namespace yueqi::play

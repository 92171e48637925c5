#include "tools/display/wording.h"

#include "engine/base/error.h"
#include "engine/xiangqi/search/score.h"
#include "tools/console/language.h"

namespace yueqi::terminal {

std::vector<std::string> write_moves(const Variant& variant, std::string_view fen, std::span<const std::string> moves,
                                     Notation notation) {
  return traits_of(variant).write_line(fen, moves, notation);
}

PositionText read_position(Referee& referee, std::string_view text) {
  return read_position(referee, text, {}, Notation::iccs);
}

PositionText read_position(Referee& referee, std::string_view text, const Variant& variant, Notation notation) {
  return play_position(referee, vault::parse_position_line(text), variant, notation);
}

PositionText play_position(Referee& referee, const PositionText& written, const Variant& variant, Notation notation) {
  if (std::ssize(written.moves) > most_line_moves) fail("more than {} moves", most_line_moves);
  if (notation != Notation::vietnamese) return play_line(referee, written);
  PositionText line = play_line(referee, {written.fen, {}});
  try {
    for (const std::string& move : written.moves)
      line.moves.push_back(traits_of(variant).play_typed(referee, move, notation));
  } catch (const Error& error) {
    fail("move {}: {}", line.moves.size() + 1, error);
  }
  return line;
}

Sentence score_sentence(const Score& score) {
  const bool wins = score.value > 0;
  if (score.tablebase_plies)
    return wins ? sentence("win in {}", table_moves(score)) : sentence("loss in {}", table_moves(score));
  if (score.mate_plies)
    return untranslated(formatted("{}#{}", *score.mate_plies > 0 ? "" : "-", std::abs(score.mate_moves())));
  if (xiangqi::is_decisive(score.value)) return wins ? sentence("won") : sentence("lost");
  return untranslated(score.value == 0 ? "0.00" : formatted("{:+.2f}", score.value / 100.0));
}

std::string score_text(const Score& score) { return for_output(score_sentence(score)); }

std::string seat_word(std::string_view seat_name) { return lower_case(seat_name.substr(seat_name.rfind(' ') + 1)); }

std::string seat_tag(std::string_view seat_name) { return join(split_words(seat_name), ""); }

std::string standing_text(const Standing& standing) {
  const Sentence& ruling = standing.ruling;
  if (!standing.over) return for_output(ruling);
  // A checkers result is a bare digit or a team, and its reason names the winner anyway.
  if (standing.result.find('-') == std::string::npos) return tr("Game over: {}", ruling);
  return tr("Game over: {} ({})", ruling, standing.result);
}

}  // namespace yueqi::terminal

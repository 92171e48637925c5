// Why a xiangqi move is bad: the first of mate, material, threats and the placing of the pieces that its lines show.
#include <algorithm>

#include "engine/xiangqi/board/move_text.h"
#include "tools/review/harm.h"
#include "tools/review/line_facts.h"

namespace yueqi::review {
namespace {

using xiangqi::Kind;
using xiangqi::Side;

Sentence piece_word(Kind kind) {
  [[maybe_unused]] constexpr std::array lesser{marked("advisor"), marked("bishop"), marked("pawn")};
  return looked_up(name_of(kind));
}

class Blame {
 public:
  Blame(const MoveReview& review, vault::Notation notation)
      : best_(review.best.score),
        score_(review.played.score),
        notation_(notation),
        played_(review.fen, review.played_line()),
        better_(review.fen, review.best_line),
        us_(played_.mover()) {}

  Harm harm() const {
    for (const auto find : {&Blame::mate, &Blame::piece, &Blame::sharp_answer, &Blame::small_piece, &Blame::grip,
                            &Blame::later_threat, &Blame::missed_threat, &Blame::placing, &Blame::development}) {
      if (std::optional<Harm> found = (this->*find)()) return std::move(*found);
    }
    return standing();
  }

 private:
  std::string text(const Step& step) const { return vault::write_move(step.before, step.move, notation_); }

  std::optional<Harm> mate() const {
    if (score_.mate_plies.value_or(0) < 0 && played_.steps.size() > 1) {
      return {{"allows-mate",
               sentence("It allows mate in {}, starting with {}.", -score_.mate_moves(), text(played_.steps[1]))}};
    }
    if (best_.mate_plies.value_or(0) <= 0) return std::nullopt;
    return {{"misses-mate",
             sentence("It misses mate in {}, starting with {}.", best_.mate_moves(), text(better_.steps.at(0)))}};
  }

  std::optional<Harm> piece() const { return material(2); }
  std::optional<Harm> small_piece() const { return material(1); }

  // Of at least so many pawns' worth.
  std::optional<Harm> material(int least) const {
    const int gap = better_.gain() - played_.gain();
    // Material that the score does not miss is a sacrifice, or comes back after the line ends.
    if (gap < least || best_.value - score_.value < std::min(35 * gap, 250)) return std::nullopt;
    if (played_.gain() <= -least) return loss(played_.best_capture(~us_));
    if (better_.gain() < 2 * least - 1 || gap < 2 * least - 1) return std::nullopt;
    const Step& capture = better_.best_capture(us_);
    const Sentence prize = piece_word(kind_of(capture.captured));
    const Step& first = better_.steps[0];
    return {{"misses-material", &capture == &first ? sentence("It misses {}, which takes the {}.", text(first), prize)
                                                   : sentence("It misses {}, after which {} takes the {}.", text(first),
                                                              text(capture), prize)}};
  }

  Harm loss(const Step& capture) const {
    const Kind lost = kind_of(capture.captured);
    for (const Kind won : {Kind::cannon, Kind::knight}) {
      if (played_.taken[index(won)] <= 0) continue;
      return {"loses-material",
              sentence("It loses the {} for the {}, to {}.", piece_word(lost), piece_word(won), text(capture))};
    }
    const std::string_view key = lost == Kind::rook     ? "loses-rook"
                                 : lost == Kind::knight ? "loses-knight"
                                 : lost == Kind::cannon ? "loses-cannon"
                                                        : "loses-material";
    return {key, sentence("It loses the {} on {} to {}.", piece_word(lost), to_text(capture.move.to()), text(capture))};
  }

  // "h2h9 threatens mate", without a full stop.
  std::optional<Sentence> threat(const Step& step, bool counts_lone_attack) const {
    const Threats threats = threats_of(step);
    const std::vector<Kind>& targets = threats.targets;
    if (threats.mates) return sentence("{} threatens mate", text(step));
    if (targets.size() > 1 && targets[0] == targets[1]) return sentence("{} attacks two pieces at once", text(step));
    if (targets.size() > 1) {
      return sentence("{} attacks both the {} and the {}", text(step), piece_word(targets[0]), piece_word(targets[1]));
    }
    if (targets.empty()) return std::nullopt;
    if (threats.checks) return sentence("{} gives check and attacks the {}", text(step), piece_word(targets[0]));
    if (!counts_lone_attack) return std::nullopt;
    return sentence("{} threatens to win the {}", text(step), piece_word(targets[0]));
  }

  // Among the opponent's first three moves.
  std::optional<Harm> allowed_threat(bool counts_lone_attack) const {
    for (std::size_t at = 1; at < std::min<std::size_t>(played_.steps.size(), 6); at += 2) {
      const std::optional<Sentence> words = threat(played_.steps[at], counts_lone_attack);
      if (!words || better_.contains(played_.steps[at].move)) continue;
      return {{"allows-threat", at == 1 ? sentence("The answer {}.", *words)
                                        : sentence("After {}, the follow-up {}.", text(played_.steps[1]), *words)}};
    }
    return std::nullopt;
  }

  std::optional<Harm> sharp_answer() const { return allowed_threat(false); }
  std::optional<Harm> later_threat() const { return allowed_threat(true); }

  std::optional<Harm> missed_threat() const {
    const auto words = better_.steps.empty() ? std::nullopt : threat(better_.steps[0], true);
    if (!words) return std::nullopt;
    return {{"misses-threat", sentence("It lets up the pressure: {}.", *words)}};
  }

  // The first move of that side in the line with the feature, if the other line has none.
  static const Step* only_in(const PlayedLine& line, const PlayedLine& other, Side side, bool (*has)(const Step&)) {
    return other.find(side, has) == nullptr ? line.find(side, has) : nullptr;
  }

  std::optional<Harm> grip() const {
    if (const Step* step = only_in(played_, better_, ~us_, faces_king_with_cannon)) {
      return {{"allows-attack", sentence("It lets {} set a cannon on the king's open file.", text(*step))}};
    }
    const Step* step = only_in(played_, better_, ~us_, crosses_with_pawn);
    if (step == nullptr || !played_.survives(*step)) return std::nullopt;
    return {{"allows-advance", sentence("It lets a pawn cross the river with {}.", text(*step))}};
  }

  std::optional<Harm> placing() const {
    if (const Step* step = only_in(played_, better_, ~us_, gives_check)) {
      return {{"allows-attack", sentence("It opens the king to the check {}.", text(*step))}};
    }
    if (const Step* step = only_in(played_, better_, ~us_, takes_major_piece);
        step != nullptr && best_.value >= 100 && played_.gain() == 0) {
      return {{"allows-exchange", sentence("It lets the opponent ease the defence by the exchange {}.", text(*step))}};
    }
    if (const Step* step = only_in(played_, better_, ~us_, crosses_with_major_piece);
        step != nullptr && played_.survives(*step)) {
      return {
          {"allows-advance", sentence("It lets the {} in with {}.", piece_word(kind_of(step->piece())), text(*step))}};
    }
    if (const Step* step = only_in(better_, played_, us_, crosses_with_pawn);
        step != nullptr && better_.survives(*step)) {
      return {{"misses-advance", sentence("It misses the chance to get a pawn across with {}.", text(*step))}};
    }
    return std::nullopt;
  }

  std::optional<Harm> development() const {
    if (better_.steps.size() < 2 || played_.steps.size() < 2 || develops(played_.steps[0])) return std::nullopt;
    const auto word = [](const Step& step) { return piece_word(kind_of(step.piece())); };
    if (const Step& own = better_.steps[0]; develops(own)) {
      return {{"slows-development", sentence("It leaves the {} at home, which {} brings out.", word(own), text(own))}};
    }
    const Step& answer = played_.steps[1];
    if (!develops(answer) || develops(better_.steps[1])) return std::nullopt;
    return {{"slows-development",
             sentence("It gives the opponent time to bring the {} out with {}.", word(answer), text(answer))}};
  }

  Harm standing() const {
    const bool was_ahead = score_.value >= 0 || (score_.value > -30 && best_.value >= 30);
    const std::string_view key = was_ahead ? "loses-advantage" : "worsens-position";
    if (played_.steps.size() < 2) return {key, sentence("It ends the game.")};
    const std::string answer = text(played_.steps[1]);
    if (score_.value >= 100) return {key, sentence("It gives up part of the advantage, to {}.", answer)};
    if (was_ahead) return {key, sentence("It lets the advantage slip after {}.", answer)};
    return {key, sentence("It leaves the opponent the better game after {}.", answer)};
  }

  Score best_;
  Score score_;
  vault::Notation notation_;
  PlayedLine played_;
  PlayedLine better_;
  Side us_;
};

}  // namespace

Harm xiangqi_harm(const MoveReview& review, vault::Notation notation) { return Blame(review, notation).harm(); }

}  // namespace yueqi::review

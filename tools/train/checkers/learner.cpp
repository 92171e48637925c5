#include "tools/train/checkers/learner.h"

#include "engine/checkers/eval/classic.h"

namespace yueqi::checkers::training {

Learner::Learner(Random& random) : FloatLayers(random, 0.07F) {
  const Classic plain = Classic::plain();
  for (const Cell cell : star.cells) {
    weights().shortcuts[features::man_input(Army::one, Army::one, cell)] =
        static_cast<float>(plain.cell_worth(Army::one, cell)) / one_move;
    weights().shortcuts[features::man_input(Army::one, Army::four, cell)] =
        -static_cast<float>(plain.cell_worth(Army::four, cell)) / one_move;
  }
}

void Learner::run(const Sample& sample, Losses& losses, bool learns) {
  const Position position = sample.position();
  const Army mover = position.mover();
  Pass pass;
  for (const Army army : position.seats()) {
    for (const Cell cell : position.men(army)) pass.add(features::man_input(mover, army, cell));
  }
  for (const int input : features::SurveyInputs(position, {})) pass.add(input);
  pass.score_output = features::score_output(position);
  const MoveList moves = moves_of(position, {}, mover);
  const std::array advice = {Advice{sample.best, 1}};
  vectorised([&] {
    const float error = forward(pass) - static_cast<float>(sample.score) / one_move;
    losses.squared_error += error * error * one_move * one_move;
    losses.samples += 1;
    if (moves.contains(sample.best)) judge_moves(pass, mover, moves, advice, losses, learns);
    if (learns) backward(pass, error);
  });
}

}  // namespace yueqi::checkers::training

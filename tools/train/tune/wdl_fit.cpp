#include "tools/train/tune/fits.h"

#include <algorithm>
#include <map>

#include "engine/xiangqi/classic/phase.h"

namespace yueqi::training {
namespace {

using xiangqi::WdlModel;

// Losses, draws and wins, by score (to the nearest ten) and phase.
using Counts = std::map<std::pair<int, int>, std::array<int, 3>>;

double surprise(const WdlModel& model, const Counts& counts) {
  double sum = 0;
  for (const auto& [cell, results] : counts) {
    const double win = model.win_chance(cell.first, cell.second);
    const double loss = model.win_chance(-cell.first, cell.second);
    const std::array chances{loss, 1 - win - loss, win};
    for (const int result : {0, 1, 2}) sum -= results[result] * std::log(std::max(chances[result], 1e-4));
  }
  return sum;
}

}  // namespace

WdlModel fit_wdl(std::span<const Sample> samples) {
  Counts counts;
  for (const Sample& sample : samples) {
    if (sample.half_points == Sample::no_result) continue;
    const int score = 10 * static_cast<int>(std::lround(sample.score / 10.0));
    ++counts[{score, phase_of(sample.position())}][sample.half_points];
  }

  // Four numbers need no more than trying each up and down, in ever smaller steps.
  WdlModel best = xiangqi::self_play_wdl;
  double least = surprise(best, counts);
  for (int step = 32; step >= 1;) {
    const double before = least;
    for (const auto number :
         {&WdlModel::even_ending, &WdlModel::even_opening, &WdlModel::spread_ending, &WdlModel::spread_opening}) {
      for (const int change : {step, -step}) {
        WdlModel trial = best;
        trial.*number = std::clamp(best.*number + change, 1.0, 5000.0);
        if (const double value = surprise(trial, counts); value < least)
          std::tie(best, least) = std::pair(trial, value);
      }
    }
    if (least == before) step /= 2;
  }
  return best;
}

}  // namespace yueqi::training

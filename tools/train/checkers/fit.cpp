#include "tools/train/checkers/fit.h"

#include <cmath>
#include <iostream>

#include "engine/base/files.h"
#include "engine/base/format.h"
#include "tools/train/checkers/commands.h"

namespace yueqi::checkers::training {
namespace {

constexpr int size = terms::weight_count;
// The plain weights count for as much as this many samples.
constexpr double prior_strength = 150;
constexpr int sweeps = 3000;

using Vector = std::array<double, size>;

// The normal equations.
struct Equations {
  std::vector<Vector> products = std::vector<Vector>(size);
  Vector targets{};

  void add(const Classic& layout, const Sample& sample) {
    const Position position = sample.position();
    std::array<int, size> counts{};
    for (const Army army : position.seats()) {
      layout.for_each_weight(position, army, survey_of(position, {}, army), [&](int weight, int count) {
        counts[weight] += army == position.mover() ? count : -count;
      });
    }
    std::array<int, size> used{};
    int used_count = 0;
    for (int weight = 0; weight < size; ++weight) {
      if (counts[weight] != 0) used[used_count++] = weight;
    }
    for (const int row : std::span(used).first(used_count)) {
      targets[row] += counts[row] * sample.score;
      for (const int column : std::span(used).first(used_count)) products[row][column] += counts[row] * counts[column];
    }
  }

  // By Gauss-Seidel sweeps, which converge because the prior makes the matrix positive definite.
  Vector solve(const Classic::Weights& prior) const {
    Vector weights{};
    std::ranges::copy(prior, weights.begin());
    for (int sweep = 0; sweep < sweeps; ++sweep) {
      for (int row = 0; row < size; ++row) {
        double residual = targets[row] + prior_strength * (prior[row] - weights[row]);
        for (int column = 0; column < size; ++column) residual -= products[row][column] * weights[column];
        weights[row] += residual / (products[row][row] + prior_strength);
      }
    }
    return weights;
  }
};

}  // namespace

Classic fit_classic(std::span<const Sample> samples) {
  const Classic plain = Classic::plain();
  Equations equations;
  for (const Sample& sample : samples) equations.add(plain, sample);
  Classic::Weights weights{};
  std::ranges::transform(equations.solve(plain.weights()), weights.begin(), [](double weight) {
    return static_cast<int>(
        std::lround(std::clamp<double>(weight, -Classic::heaviest_weight, Classic::heaviest_weight)));
  });
  return Classic(weights);
}

double classic_error(const Classic& classic, std::span<const Sample> samples) {
  double total = 0;
  for (const Sample& sample : samples)
    total += std::pow(classic.evaluate(sample.position(), {}, Army::one) - sample.score, 2);
  return std::sqrt(total / static_cast<double>(samples.size()));
}

void run_fit(const FitOptions& options) {
  const std::vector<Sample> samples = load_samples(options.files, options.lambda);
  const Classic fitted = fit_classic(samples);
  write_file_atomically(to_path(options.output), fitted.to_text());
  std::cout << formatted("{}: {} positions, error {:.1f} (embedded weights: {:.1f})\n", options.output, samples.size(),
                         classic_error(fitted, samples), classic_error(Classic::embedded(), samples));
}

}  // namespace yueqi::checkers::training

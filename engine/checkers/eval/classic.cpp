#include "engine/checkers/eval/classic.h"

#include <cstdlib>
#include <vector>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/checkers/eval/multiplayer.h"

namespace yueqi::embedded {
std::string_view checkers_classic();
}

namespace yueqi::checkers {
namespace {

constexpr std::string_view format_name = "yueqi-checkers-classic";
constexpr std::string_view weights_format = "1";

// A cell shares its weight with its mirror image.
ByCell<std::uint8_t> number_cells() {
  ByCell<std::uint8_t> slots;
  int count = 0;
  for (const Cell cell : star.cells) {
    if (sideways_of(Army::one, cell) >= 0) slots[cell] = slots[star.mirror[cell]] = count++;
  }
  return slots;
}

void read_header(const std::vector<std::string_view>& words) {
  if (words.size() != 2 || words[0] != format_name) fail("expected \"{} {}\"", format_name, weights_format);
  if (words[1] != weights_format) fail("version {} is unknown: this program reads {}", quote(words[1]), weights_format);
}

void read_term(const std::vector<std::string_view>& words, const Term& term, Classic::Weights& weights) {
  if (words[0] != term.name) fail("expected the term {}, not {}", term.name, quote(words[0]));
  if (std::ssize(words) != term.size + 1) fail("{} needs {} weights, not {}", term.name, term.size, words.size() - 1);
  for (int place = 0; place < term.size; ++place) {
    const std::int64_t weight = parse_integer(words[place + 1]).value_or(INT64_MAX);
    if (weight < -Classic::heaviest_weight || weight > Classic::heaviest_weight) {
      fail("{} is not a whole number from -{} to {}", quote(words[place + 1]), Classic::heaviest_weight,
           Classic::heaviest_weight);
    }
    weights[term.first + place] = static_cast<int>(weight);
  }
}

}  // namespace

Classic::Classic(const Weights& weights) : weights_(weights) {
  const ByCell<std::uint8_t> slots = number_cells();
  for (const Army army : all_armies) {
    for (const Cell cell : star.cells) {
      cell_slots_[army][cell] = slots[star.view[army][cell]];
      cell_worths_[army][cell] = static_cast<std::int16_t>(weights[cell_slots_[army][cell]]);
    }
  }
  star.goal[Army::one].for_each([&](Cell cell) { goal_cell_worth_ += cell_worth(Army::one, cell); });
  goal_cell_worth_ /= full_army;
}

const Classic& Classic::embedded() {
  static const Classic classic = parse(embedded::checkers_classic());
  return classic;
}

Classic Classic::plain() {
  Weights weights{};
  const ByCell<std::uint8_t> slots = number_cells();
  for (const Cell cell : star.cells) {
    weights[slots[cell]] =
        24 * (8 - distance_between(cell, cell_at(16, 12))) - 3 * std::abs(sideways_of(Army::one, cell));
  }
  for (int row = 0; row < grid_size; ++row) weights[terms::rear.first + row] = 15 * (row - 8);
  for (int gap = 0; gap < terms::gap.size; ++gap) weights[terms::gap.first + gap] = -15 * gap;
  weights[terms::tempo.first] = one_move / 2;
  return Classic(weights);
}

Classic Classic::parse(std::string_view text) {
  text = without_bom(text);
  Weights weights{};
  std::size_t lines_read = 0;
  for_each_line(text, [&](std::string_view line, int /*number*/) {
    const auto words = split_words(line);
    if (words.empty()) return;
    if (lines_read > terms::all.size()) fail("unexpected {} after the last term", quote(words[0]));
    lines_read == 0 ? read_header(words) : read_term(words, terms::all[lines_read - 1], weights);
    ++lines_read;
  });
  if (lines_read == 0) fail("there are no weights in it");
  if (lines_read <= terms::all.size()) fail("the term {} is missing", terms::all[lines_read - 1].name);
  return Classic(weights);
}

std::string Classic::to_text() const {
  std::string text = formatted("{} {}\n", format_name, weights_format);
  for (const Term& term : terms::all) {
    text += term.name;
    for (int place = 0; place < term.size; ++place) text += formatted(" {}", weights_[term.first + place]);
    text += '\n';
  }
  return text;
}

int Classic::absent_worth(const Position& position, Army army) const {
  return goal_cell_worth_ * (full_army - static_cast<int>(position.men(army).size()));
}

int Classic::worth(const Position& position, Army army, const Survey& survey) const {
  int sum = absent_worth(position, army);
  for_each_weight(position, army, survey, [&](int weight, int count) { sum += weights_[weight] * count; });
  return sum;
}

int Classic::evaluate(const Position& position, const Rules& rules, Army army) const {
  const auto worth_of = [&](Army seat) { return worth(position, seat, survey_of(position, rules, seat)); };
  const int lead = position.seat_count() > 2
                       ? multiplayer_lead(*this, position, rules, army)
                       : worth_of(army) - (position.seat_count() == 2 ? worth_of(position.after(army)) : 0);
  return std::clamp(lead, -highest_evaluation, highest_evaluation);
}

}  // namespace yueqi::checkers

#include "tools/play/man_picker.h"

#include <algorithm>
#include <utility>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/checkers/rules/move_text.h"
#include "protocol/games/checkers_referee.h"
#include "tools/console/language.h"

namespace yueqi::play {
namespace {

constexpr std::string_view keys = "0123456789abcdefghijklmnopqrstuvwxyz";

}  // namespace

// The foremost cell first, so that 0 is the longest leap and any cells left without a key are retreats.
std::vector<std::string> ManPicker::choices(const Referee& referee) const {
  using namespace checkers;
  const Position& position = dynamic_cast<const CheckersReferee&>(referee).game().position();
  const std::vector<std::string> moves = referee.legal_moves();
  std::vector<Cell> cells;
  std::ranges::copy_if(star.cells, std::back_inserter(cells), [&](Cell cell) {
    return holds_man() ? std::ranges::count(moves, man_ + to_text(cell)) > 0 : position.holds(cell, position.mover());
  });
  std::ranges::stable_sort(cells, std::greater(), [&](Cell cell) { return progress_of(position.mover(), cell); });
  std::vector<std::string> names;
  names.reserve(cells.size());
  for (const Cell cell : cells) names.push_back(to_text(cell));
  return names;
}

std::map<std::string, char> ManPicker::labels(const Referee& referee) const {
  std::map<std::string, char> labels;
  const std::vector<std::string> cells = choices(referee);
  for (std::size_t at = 0; at < cells.size(); ++at) labels[cells[at]] = at < keys.size() ? keys[at] : '+';
  if (holds_man()) labels[man_] = '*';
  return labels;
}

std::string ManPicker::question(const Referee& referee) const {
  if (referee.legal_moves() == std::vector<std::string>{"pass"}) return tr("No man can move: type pass.");
  const std::vector<std::string> cells = choices(referee);
  const std::string range = cells.size() == 1 ? "0" : formatted("0-{}", keys[std::min(cells.size(), keys.size()) - 1]);
  if (!holds_man()) return tr("Pick a man, {}.", range);
  std::string text = tr("Pick a destination, {}, or enter nothing to put the man back.", range);
  if (cells.size() > keys.size()) text += tr(" For a [+], type the move:");
  for (std::size_t at = keys.size(); at < cells.size(); ++at) text += formatted(" {}{}", man_, cells[at]);
  return text;
}

std::optional<std::string> ManPicker::press(char key, const Referee& referee) {
  const std::vector<std::string> cells = choices(referee);
  const std::size_t at = keys.find(lower_case({&key, 1}));
  if (at >= cells.size() && holds_man()) fail("no destination is marked {}", quote({&key, 1}));
  if (at >= cells.size()) fail("no man is marked {}", quote({&key, 1}));
  if (holds_man()) return std::exchange(man_, {}) + cells[at];
  man_ = cells[at];
  if (!choices(referee).empty()) return std::nullopt;
  drop();
  fail("man {}, on {}, cannot move", key, cells[at]);
}

}  // namespace yueqi::play

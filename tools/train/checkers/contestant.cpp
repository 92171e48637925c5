#include "tools/train/checkers/contestant.h"

#include <algorithm>

#include "engine/checkers/rules/move_text.h"
#include "engine/core/error.h"
#include "engine/core/files.h"
#include "engine/core/text.h"

namespace yueqi::checkers::training {
namespace {

constexpr std::uint64_t default_nodes = 1000;

template <typename Parser>
auto load(const std::string& file, const Parser& parse) {
  const std::string bytes = read_file(to_path(file), Network::size_limit);
  try {
    return parse(bytes);
  } catch (const Error& error) {
    fail("{}: {}", file, error.what());
  }
}

int number_in(std::string_view key, std::string_view value, int least, int most) {
  const std::int64_t number = parse_integer(value).value_or(INT64_MIN);
  if (number < least || number > most) fail("{} must be from {} to {}, not {}", key, least, most, quote(value));
  return static_cast<int>(number);
}

void set(Contestant& contestant, std::string_view key, const std::string& value) {
  Style& style = contestant.style;
  if (key == "nodes") {
    contestant.limits.nodes = number_in(key, value, 1, 1'000'000'000);
  } else if (key == "movetime") {
    contestant.limits.move_time = Milliseconds(number_in(key, value, 1, 1'000'000));
  } else if (key == "level") {
    style.level = number_in(key, value, 0, Level::strongest);
  } else if (key == "network") {
    style.network = value == "none" ? nullptr : load_network(value);
  } else if (key == "classic") {
    style.classic = value == "plain" ? Classic::plain() : load(value, Classic::parse);
  } else {
    const auto* const named = std::ranges::find(parameter_names, key, &NamedParameter::name);
    if (named == parameter_names.end()) fail("unknown key {}: expected {}", quote(key), contestant_help);
    style.parameters.*named->field = number_in(key, value, named->least, named->most);
  }
}

}  // namespace

Line Contestant::think(Searcher& searcher, const Game& game) const {
  return searcher.search(game, limits, SearchControl()).lines.at(0);
}

Contestant parse_contestant(std::string_view text) {
  Contestant contestant;
  if (text.find("network=") == std::string_view::npos) contestant.style.network = Network::embedded();
  for (const auto item : split(text, ',')) {
    if (item.empty()) continue;
    const std::size_t equals = item.find('=');
    if (equals == std::string_view::npos) fail("{} is not KEY=VALUE", quote(item));
    set(contestant, item.substr(0, equals), std::string(item.substr(equals + 1)));
  }
  if (!contestant.limits.is_bounded()) contestant.limits.nodes = default_nodes;
  return contestant;
}

std::shared_ptr<const Network> load_network(const std::string& file) { return load(file, Network::parse); }

Move random_advance(const Game& game, Random& random) {
  Move chosen = Move::none;
  int highest = INT32_MIN;
  for (const Move move : legal_moves(game.position(), game.rules())) {
    const int gain = gain_of(game.position().mover(), move);
    const int appeal = (gain < 0 ? -1000 : 8 * gain) + static_cast<int>(random.below(64));
    if (appeal > highest) chosen = move;
    highest = std::max(highest, appeal);
  }
  return chosen;
}

Move first_move_of(const Line& line, const Game& game) {
  return parse_legal_move(game.position(), game.rules(), line.moves.front());
}

}  // namespace yueqi::checkers::training

#include "tools/train/checkers/contestant.h"

#include <algorithm>

#include "engine/base/error.h"
#include "engine/base/files.h"
#include "engine/base/text.h"
#include "engine/checkers/rules/move_text.h"

namespace yueqi::checkers::training {
namespace {

constexpr std::uint64_t default_nodes = 1000;

void set(Contestant& contestant, std::string_view key, const std::string& value) {
  Style& style = contestant.style;
  if (key == "nodes") {
    contestant.limits.nodes = parse_in_range(value, 1, 1'000'000'000, key);
  } else if (key == "movetime") {
    contestant.limits.move_time = Milliseconds(parse_in_range(value, 1, 1'000'000, key));
  } else if (key == "level") {
    style.level = parse_in_range(value, 0, Level::strongest, key);
  } else if (key == "habits") {
    style.notices_habits = parse_in_range(value, 0, 1, key) == 1;
  } else if (key == "careless") {
    contestant.careless = Careless::named(value);
    if (!contestant.careless) fail("careless is greedy, noisy or straggling, not {}", quote(value));
  } else if (key == "network" && value == "none") {
    style.network = nullptr;
    style.multiplayer_network = nullptr;
  } else if (key == "network") {
    style.load_network(value);
  } else if (key == "classic") {
    style.classic =
        value == "plain" ? Classic::plain() : parse_file(to_path(value), Network::size_limit, Classic::parse);
  } else {
    const auto named = std::ranges::find(parameter_names, key, &NamedParameter::name);
    if (named == parameter_names.end()) fail("unknown key {}: expected {}", quote(key), contestant_help);
    style.parameters.*named->field = parse_in_range(value, named->least, named->most, key);
  }
}

}  // namespace

Line Contestant::think(Searcher& searcher, const Game& game) const {
  return searcher.search(game, limits, SearchControl()).lines.at(0);
}

Contestant parse_contestant(std::string_view text) {
  Contestant contestant;
  contestant.style.network = Network::embedded();
  contestant.style.multiplayer_network = MultiplayerNetwork::embedded();
  for (const auto item : split(text, ',')) {
    if (item.empty()) continue;
    const std::size_t equals = item.find('=');
    if (equals == std::string_view::npos) fail("{} is not KEY=VALUE", quote(item));
    set(contestant, item.substr(0, equals), std::string(item.substr(equals + 1)));
  }
  if (!contestant.limits.is_bounded()) contestant.limits.nodes = default_nodes;
  return contestant;
}

Move first_move_of(const Line& line, const Game& game) {
  return parse_legal_move(game.position(), game.rules(), line.moves.front());
}

}  // namespace yueqi::checkers::training

#include "engine/base/text.h"
#include "engine/checkers/eval/classic.h"
#include "engine/checkers/eval/forecaster.h"
#include "engine/checkers/eval/network.h"
#include "engine/checkers/rules/move_generation.h"
#include "engine/checkers/rules/move_text.h"
#include "engine/checkers/rules/outcome.h"
#include "tests/fuzz/target.h"

namespace yueqi::checkers_fuzz {

using namespace yueqi::checkers;

// A byte of rules, then a line with a FEN or a seating, then moves.
FUZZ_TARGET(checkers_fen) {
  const unsigned bits = input.empty() ? 0 : static_cast<unsigned char>(input[0]);
  const Rules rules{
      static_cast<Rules::Corners>(bits % 3),          (bits & 4) != 0,  (bits & 8) != 0, 150, (bits & 16) != 0,
      parse_teams((bits & 64) != 0 ? "1+4,2+5" : ""), (bits & 128) != 0};
  input.remove_prefix(!input.empty());
  const std::string_view start = input.substr(0, input.find('\n'));
  Game game = start.size() < 20 ? Game(parse_seats(start), rules) : Game(parse_fen(start, rules), rules);
  for (const std::string_view move : split_words(input.substr(start.size()))) {
    game.make(parse_legal_move(game.position(), rules, move));
  }
  const Position& position = game.position();
  fuzz::require(parse_fen(to_fen(position), rules).position.key() == position.key(), "a FEN is read as it was written");
  describe(judge(game), game);
  Classic::embedded().evaluate(position, rules, position.mover());
  for (const Move move : legal_moves(position, rules)) {
    fuzz::require(parse_legal_move(position, rules, to_text(move)) == move, "a move is read as it was written");
  }
}

FUZZ_TARGET(checkers_teams) {
  const Teams teams = parse_teams(input);
  fuzz::require(parse_teams(teams_text(teams)) == teams, "teams are read as written");
}

FUZZ_TARGET(checkers_weights) {
  const Classic classic = Classic::parse(input);
  fuzz::require(Classic::parse(classic.to_text()).weights() == classic.weights(), "weights are read as written");
  classic.evaluate(start_position(parse_seats("6")), {}, Army::one);
}

// Of a file in format 1, up to its checksum.
template <typename Layers>
std::size_t plain_size(const Layers& network) {
  std::size_t size = 8;
  Layers::for_each_row(network, [&](auto row, bool /*first_layer*/) { size += row.size_bytes(); });
  return size;
}

// The input is a header and a pattern that fills the weights.
FUZZ_TARGET(checkers_network) {
  fuzz::accepts([](std::string_view bytes) { Network::parse(bytes); }, input);
  static const std::size_t size = plain_size(*Network::embedded());
  Network::parse(fuzz::filled(input, 8, size))->evaluate(start_position(parse_seats("2")), {});
}

FUZZ_TARGET(checkers_crowd_network) {
  fuzz::accepts([](std::string_view bytes) { MultiplayerNetwork::parse(bytes); }, input);
  static const std::size_t size =
      plain_size(*std::make_unique<NetworkWeights<std::int16_t, multiplayer_features::first_strangers>>());
  const auto network = MultiplayerNetwork::parse(fuzz::filled(input, 8, size));
  const Position start = start_position(parse_seats("6"));
  const Rules rules;
  Forecaster(Classic::embedded(), network.get(), start, rules).forecast(start);
}

}  // namespace yueqi::checkers_fuzz

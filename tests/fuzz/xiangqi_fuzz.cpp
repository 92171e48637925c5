#include "engine/base/bytes.h"
#include "engine/xiangqi/board/move_generation.h"
#include "engine/xiangqi/rules/outcome.h"
#include "engine/xiangqi/search/evaluator.h"
#include "tests/fuzz/target.h"

namespace yueqi::xiangqi_fuzz {

using namespace yueqi::xiangqi;

FUZZ_TARGET(xiangqi_fen) {
  Game game(parse_fen(input));
  fuzz::require(Game(parse_fen(game.fen())).fen() == game.fen(), "a FEN that was read is written and read again");
  for (const Move move : legal_moves(game.position())) {
    game.make(move);
    judge(game);
    evaluate(game.position(), nullptr);
    game.unmake();
  }
}

// A whole network is too large to mutate well, so the input is a header and a pattern that fills the weights.
FUZZ_TARGET(xiangqi_network) {
  fuzz::accepts([](std::string_view bytes) { parse_network(bytes); }, input);
  ByteReader header(input);
  const std::uint32_t version = header.expect_header("YQNN", 4, "network");
  const int width = header.number<std::uint16_t>();
  const int buckets = header.number<std::uint8_t>();
  header.number<std::uint8_t>();
  std::size_t size = header.offset();
  if (version < 3) {
    NetworkShape{.width = 2 * width, .buckets = buckets}.validate();
    size += 2 * width * (feature_count + 1 + 2 * buckets) + 4 * (buckets + feature_count) +
            (version - 1) * 4 * flat_threat_count * FlatNetwork::threat_units;
  } else {
    const Network blank(NetworkShape{width, header.number<std::uint16_t>(), buckets});
    const std::size_t heads =
        2 * blank.error_weights.size() + 4 * blank.error_biases.size() + blank.policy_weights.size();
    size = to_bytes(blank).size() - sizeof(std::uint64_t) - (version == 3 ? heads : 0);
  }
  const std::size_t header_size = header.offset();
  const auto network = std::make_shared<Network>(parse_network(fuzz::filled(input, header_size, size)));
  const Position position = parse_fen("2bakab2/9/2n1c4/p1p1p3p/6p2/2P4r1/P3P1P1P/2N1C1N2/3R5/2BAKAB2 w").position;
  Evaluator portable(network, Instructions::portable);
  portable.reset(position);
  fuzz::require(portable.evaluate(position) == evaluate(position, network), "every instruction set scores alike");
}

}  // namespace yueqi::xiangqi_fuzz

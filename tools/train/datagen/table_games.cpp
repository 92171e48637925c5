#include "tools/train/datagen/table_games.h"

#include "engine/base/error.h"
#include "tools/train/datagen/made_positions.h"

namespace yueqi::training {

std::shared_ptr<const xiangqi::Tablebases> open_tablebases(const std::string& folder) {
  if (folder.empty()) return nullptr;
  auto tablebases = std::make_shared<const xiangqi::Tablebases>(folder, 512);
  if (!tablebases->left_out().empty()) fail("{}", tablebases->left_out().front());
  if (tablebases->size() == 0) fail("{} holds no endgame table", folder);
  return tablebases;
}

bool finish_by_table(xiangqi::Game& game, PlayedGame& played, const xiangqi::Tablebases& tablebases, Random& random) {
  using namespace xiangqi;
  const Rules rules;
  if (!tablebases.may_have(game.position())) return false;
  auto known = tablebases.probe(game.position(), rules.repetition);
  if (!known) return false;
  const bool reds_turn = game.position().side_to_move() == Side::red;
  played.red_half_points = 1 + static_cast<int>(reds_turn ? known->result : -known->result);
  for (int tries = 0; tries < 12 && !judge(game).is_over(); ++tries) {
    const MoveList moves = legal_moves(game.position());
    const Move move = moves[random.below(moves.size())];
    game.make(move);
    const auto next = tablebases.probe(game.position(), rules.repetition);
    if (!next || next->result != -known->result) {
      game.unmake();
      continue;
    }
    const int size = std::max(1600 - 16 * known->dtm, 800);
    played.plies.push_back({move, static_cast<std::int16_t>(static_cast<int>(known->result) * size)});
    known = next;
  }
  return true;
}

std::optional<PlayedGame> random_table_game(const xiangqi::Tablebases& tablebases, Random& random) {
  for (int tries = 0; tries < 50; ++tries) {
    xiangqi::Game game(xiangqi::Fen{random_ending(random)});
    PlayedGame played{game.fen(), 1, {}};
    if (finish_by_table(game, played, tablebases, random) && !played.plies.empty()) return played;
  }
  return std::nullopt;
}

}  // namespace yueqi::training

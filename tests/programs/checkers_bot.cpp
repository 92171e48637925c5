// A scripted Chinese-checkers engine for `yueqi match`: checkers_bot [greedy|wall].
#include <iostream>
#include <string>

#include "engine/base/text.h"
#include "engine/checkers/rules/move_text.h"
#include "protocol/api/options.h"
#include "protocol/games/checkers_referee.h"
#include "protocol/games/variant.h"
#include "protocol/session/requests.h"
#include "tests/support/checkers_bots.h"

namespace {

using namespace yueqi;

void serve(bool walls) {
  Options options;
  Variant variant;
  PositionText position;
  for (std::string line; std::getline(std::cin, line) && trim(line) != "quit"; std::cout.flush()) {
    const auto words = split_words(line);
    if (words.empty()) continue;
    const Words arguments = Words(words).subspan(1);
    if (words[0] == "uci") {
      std::cout << "id name " << (walls ? "wall" : "greedy") << '\n';
      for (const Option& option : all_options()) {
        if (!option.uci_name.starts_with("Checkers")) continue;
        std::cout << "option name " << option.uci_name << ' ' << option.declaration(options) << '\n';
      }
      std::cout << "uciok\n";
    } else if (words[0] == "isready") {
      std::cout << "readyok\n";
    } else if (words[0] == "setoption") {
      const auto [option, value] = parse_option_change(join(arguments));
      if (option != nullptr) option->set(options, value);
    } else if (words[0] == "variant") {
      variant = parse_variant(join(arguments));
    } else if (words[0] == "position") {
      position = parse_position(arguments);
    } else if (words[0] == "go") {
      checkers::CheckersReferee referee(variant.armies, options.settings.rules);
      referee.set_position(position);
      const checkers::Move move = walls ? testing::wall_move(referee.game()) : testing::greedy_move(referee.game());
      std::cout << "bestmove " << checkers::to_text(move) << '\n';
    }
  }
}

}  // namespace

int main(int argc, char** argv) {
  try {
    serve(argc > 1 && std::string_view(argv[1]) == "wall");
    return 0;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}

#include "engine/xiangqi/board/fen.h"

#include <algorithm>

#include "engine/base/error.h"
#include "engine/base/text.h"

namespace yueqi::xiangqi {
namespace {

constexpr std::string_view letters = "KABNRCPkabnrcp";
constexpr std::string_view other_letters = "KAEHRCPkaehrcp";
constexpr std::size_t longest_fen = 4096;
constexpr int largest_counter = 30000;

void parse_rank(std::string_view text, int rank, Setup& setup) {
  int file = 0;
  for (const char letter : text) {
    const auto occupant = parse_piece_letter(letter);
    if (!occupant && (letter < '1' || letter > '9')) {
      fail("rank {} of the FEN, {}, has a character that is no piece or digit", rank, quote(text));
    }
    if (occupant && file < file_count) setup[make_square(file, rank)] = occupant;
    file += occupant ? 1 : letter - '0';
  }
  if (file != file_count) fail("rank {} of the FEN, {}, has {} files, not 9", rank, quote(text), file);
}

Side parse_side(std::string_view word) {
  const std::string side = lower_case(word);
  if (side == "w" || side == "r") return Side::red;
  if (side != "b") fail("the FEN's side to move is {}, not w, r or b", quote(word));
  return Side::black;
}

}  // namespace

char letter_of(Setup::Occupant occupant) { return letters[index(occupant.side) * kind_count + index(occupant.kind)]; }

std::optional<Setup::Occupant> parse_piece_letter(char letter) {
  const std::size_t type = std::min(letters.find(letter), other_letters.find(letter));
  if (type == std::string_view::npos) return std::nullopt;
  return Setup::Occupant{static_cast<Side>(type / kind_count), static_cast<Kind>(type % kind_count)};
}

Setup parse_board(std::string_view field) {
  if (field.ends_with("[]")) field.remove_suffix(2);
  if (field.find('[') != std::string_view::npos) fail("the FEN has pieces in hand, which xiangqi has not");
  if (field.ends_with('/')) field.remove_suffix(1);
  const auto ranks = std::ranges::count(field, '/') + 1;
  if (ranks != rank_count)
    throw Error(plural(ranks, "the FEN {1} has {0} rank, not 10", "the FEN {1} has {0} ranks, not 10", quote(field)));
  if (field.find_first_of("xX") != std::string_view::npos)
    fail("the FEN has an x, as jieqi has for a covered piece, and only xiangqi is read here");
  Setup setup;
  int rank = rank_count;
  for (const std::string_view text : split(field, '/')) parse_rank(text, --rank, setup);
  return setup;
}

Fen parse_fen(std::string_view text) {
  if (text.size() > longest_fen) fail("the FEN is longer than the limit of {} bytes", longest_fen);
  const auto fields = split_words(text);
  if (fields.empty()) fail("the FEN is empty");
  Setup setup = parse_board(fields[0]);
  if (fields.size() > 1) setup.side_to_move = parse_side(fields[1]);

  std::vector<int> counters;
  for (std::size_t at = 2; at < fields.size(); ++at) {
    if (fields[at] == "-" || fields[at] == "--") continue;
    const auto counter = parse_integer(fields[at]);
    if (counters.size() == 2) fail("the FEN goes on after its counters, with {}", quote(fields[at]));
    if (!counter || *counter < 0 || *counter > largest_counter) {
      fail("the FEN's counter {} is not a number from 0 to {}", quote(fields[at]), largest_counter);
    }
    counters.push_back(static_cast<int>(*counter));
  }
  counters.resize(2, 0);
  return {build_position(setup), counters[0], std::max(counters[1], 1)};
}

std::string board_text(const Setup& setup) {
  std::string text;
  for (int rank = rank_count - 1; rank >= 0; --rank) {
    for (int file = 0; file < file_count; ++file) {
      if (const auto& occupant = setup[make_square(file, rank)]) {
        text += letter_of(*occupant);
      } else if (file > 0 && text.back() <= '9') {
        ++text.back();
      } else {
        text += '1';
      }
    }
    if (rank > 0) text += '/';
  }
  return text;
}

std::string to_fen(const Position& position, int no_capture_plies, int move_number) {
  return formatted("{} {} - - {} {}", board_text(setup_of(position)), position.side_to_move() == Side::red ? 'w' : 'b',
                   std::min(no_capture_plies, largest_counter), std::min(move_number, largest_counter));
}

}  // namespace yueqi::xiangqi

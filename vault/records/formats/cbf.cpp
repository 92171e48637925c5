// CCBridge's XML records (CBF): a Head of named fields and a flat MoveList.
#include <algorithm>
#include <pugixml.hpp>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "vault/notation/glyphs.h"
#include "vault/records/formats.h"

namespace yueqi::vault {
namespace {

// The parsed document takes up to some twenty times as much.
constexpr std::size_t max_cbf_bytes = std::size_t{4} << 20;

constexpr std::array<std::pair<const char*, std::string_view>, 12> cbf_tags{{{"Name", "Title"},
                                                                             {"Contest", "Event"},
                                                                             {"Date", "Date"},
                                                                             {"Site", "Site"},
                                                                             {"Round", "Round"},
                                                                             {"Red", "Red"},
                                                                             {"RedTeam", "RedTeam"},
                                                                             {"Black", "Black"},
                                                                             {"BlackTeam", "BlackTeam"},
                                                                             {"ECCO", "ECCO"},
                                                                             {"Commentator", "Annotator"},
                                                                             {"Creator", "Author"}}};

// "77-47". The list begins with 00-00, which is no move.
Move cbf_move(const pugi::xml_node& element) {
  const std::string value = folded(trim(element.attribute("value").value()));
  if (value == "00-00") return {};
  if (value.size() != 5 || value[2] != '-' || std::ranges::count_if(value, is_digit) != 4) {
    fail("{} is not a move like 77-47", quote(value));
  }
  if (value[0] == '9' || value[3] == '9') fail("{} is illegal: it names a square off the board", value);
  return {square_of_digits(value), square_of_digits(value.substr(3))};
}

std::vector<std::pair<Move, pugi::xml_node>> cbf_moves(const pugi::xml_node& list, Sentences& warnings) {
  std::vector<std::pair<Move, pugi::xml_node>> moves;
  const auto is_element = [](const pugi::xml_node& node) { return node.type() == pugi::node_element; };
  bool has_ended = false;
  bool has_more = false;
  for (const pugi::xml_node& element : list.children()) {
    if (!is_element(element)) continue;
    const bool is_skipped = has_ended || std::string_view(element.name()) != "Move";
    has_more |= is_skipped || !element.find_child(is_element).empty();
    if (is_skipped) continue;
    try {
      moves.emplace_back(cbf_move(element), element);
    } catch (const Error& error) {
      fail("ply {}: {}", std::max<std::size_t>(moves.size(), 1), error);
    }
    has_ended = element.attribute("end").as_bool();
  }
  if (has_more)
    warnings.push_back(sentence("the MoveList has more than a main line, perhaps variations, which are left out"));
  return moves;
}

Record read_cbf_game(const pugi::xml_node& root, Sentences& warnings) {
  const pugi::xml_node head = root.child("Head");
  const auto moves = cbf_moves(root.child("MoveList"), warnings);
  const auto first = std::ranges::find_if(moves, [](const auto& move) { return static_cast<bool>(move.first); });
  const std::string_view fen = trim(head.child("FEN").text().get());
  Record record(start_from_fen(fen.empty() ? xiangqi::start_fen : fen, first == moves.end() ? Move{} : first->first));
  for (const auto& [name, tag] : cbf_tags) record.set_tag(tag, trim(head.child(name).text().get()));
  record.result = stored_result(head.child("RecordResult").text().as_uint());

  Position position = record.start().position;
  Record::NodeId node = Record::root;
  for (const auto& [move, element] : moves) {
    if (move) {
      if (const Sentence fault = move_objection(position, move); !fault.empty())
        fail("ply {}: {}", record.size(), fault);
      node = record.add(node, move);
      position.make(move);
    }
    std::string comment;
    for (const pugi::xml_node& text : element.children()) comment += text.value();
    record.add_comment(node, comment);
  }
  return record;
}

}  // namespace

bool is_cbf(std::string_view text) {
  const auto at = text.substr(0, std::size_t{1} << 16).find("<ChineseChessRecord");
  // A PGN file may quote it in a tag or a comment.
  return at != std::string_view::npos && text.substr(0, at).find_first_of("[{") == std::string_view::npos;
}

void read_cbf(std::string_view text, GameSink& sink) {
  if (text.size() > max_cbf_bytes) fail("the CBF file has {} bytes, over the limit of {}", text.size(), max_cbf_bytes);
  pugi::xml_document document;
  const auto parsed = document.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
  if (!parsed) {
    fail("the CBF file is damaged or truncated at line {}: {}",
         std::ranges::count(text.substr(0, parsed.offset), '\n') + 1, lower_case(parsed.description()));
  }
  for (const pugi::xml_node& root : document.children("ChineseChessRecord")) {
    sink.add_game([&](Sentences& warnings) { return read_cbf_game(root, warnings); });
  }
}

}  // namespace yueqi::vault

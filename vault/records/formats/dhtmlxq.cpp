// DhtmlXQ, also called UBB: named fields between [DhtmlXQ] and [/DhtmlXQ].
#include <algorithm>
#include <map>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "vault/notation/glyphs.h"
#include "vault/records/formats.h"
#include "vault/records/formats/dhtmlxq.h"

namespace yueqi::vault {
namespace {

constexpr auto none = std::string_view::npos;

using Fields = std::map<std::string, std::string_view, std::less<>>;

// A move list may hold segments, [P_S_N]digits[/P_S_N], which mean what the fields move_P_S_N do.
void split_segments(Fields& fields) {
  const auto list = fields.find("movelist");
  if (list == fields.end()) return;
  std::string_view rest = list->second;
  for (auto at = rest.find('['); at != none; at = rest.find('[')) {
    rest.remove_prefix(at + 1);
    const auto name_end = rest.find_first_not_of("0123456789_");
    if (name_end == 0 || name_end == none || rest[name_end] != ']') continue;
    const std::string_view value = rest.substr(name_end + 1);
    fields.emplace(formatted("move_{}", rest.substr(0, name_end)), value.substr(0, value.find('[')));
  }
}

// Closing names do not always match, so any DhtmlXQ bracket ends a value.
Fields read_fields(std::string_view block) {
  Fields fields;
  for (auto at = block.find(dhtmlxq_field); at != none; at = block.find(dhtmlxq_field)) {
    block.remove_prefix(at + dhtmlxq_field.size());
    const auto name_end = block.find(']');
    if (name_end == none) fail("a field's name is not closed: {}", quote(block));
    const std::string name = lower_case(folded(block.substr(0, name_end)));
    block.remove_prefix(name_end + 1);
    std::string_view value = block.substr(0, block.find(dhtmlxq_field));
    value = trim(value.substr(0, value.find("[/DhtmlXQ")));
    if (value.empty()) continue;
    const auto [field, is_new] = fields.emplace(name, value);
    if (is_new || name != "movelist" || field->second == value) continue;
    // A script's segments may repeat the block's own main line.
    if (!value.starts_with("[0_1_0]" + std::string(field->second) + '[')) fail("one DhtmlXQ block has two move lists");
    field->second = value;
  }
  split_segments(fields);
  return fields;
}

std::string digits_of(std::string_view name, std::string_view value) {
  std::string digits = folded(value.substr(0, value.find('[')));
  std::erase_if(digits, [](char letter) { return letter == ' ' || letter == '\n'; });
  if (!std::ranges::all_of(digits, is_digit)) fail("{} has more than digits: {}", name, quote(value));
  return digits;
}

std::vector<Move> read_moves(std::string_view name, std::string_view value) {
  const std::string digits = digits_of(name, value);
  if (digits.size() % 4 != 0) fail("truncated: {} ends inside its move {}", name, digits.size() / 4 + 1);
  std::vector<Move> moves;
  for (std::size_t at = 0; at < digits.size(); at += 4) {
    moves.emplace_back(square_of_digits(digits.substr(at, 2)), square_of_digits(digits.substr(at + 2, 2)));
  }
  return moves;
}

xiangqi::Setup read_binit(std::string_view value) {
  const std::string digits = digits_of("binit", value);
  if (digits.empty()) return setup_of(standard_start().position);
  if (digits.size() != 64) fail("bad start position: binit has {} digits, not 64", digits.size());
  std::array<Square, 32> squares{};
  for (std::size_t at = 0; at < squares.size(); ++at) squares[at] = square_of_digits(digits.substr(2 * at, 2));
  return setup_from_piece_list(squares);
}

// Comments write a line break as "||".
std::string comment_text(std::string_view value) {
  std::string text;
  for (auto at = value.find("||"); at != none; at = value.find("||")) {
    (text += value.substr(0, at)) += '\n';
    value.remove_prefix(at + 2);
  }
  return without_entities(text += value);
}

class Game {
 public:
  Game(std::string_view block, Sentences& warnings) : fields_(read_fields(block)), warnings_(warnings) {}

  Record read() {
    if (fields_.empty()) fail("the DhtmlXQ block has no fields");
    Line main{0, read_moves("movelist", field("movelist"))};
    if (const auto named = fields_.extract("move_0_1_0")) {
      const std::vector<Move> moves = read_moves(named.key(), named.mapped());
      if (!main.moves.empty() && main.moves != moves) fail("one DhtmlXQ block has two move lists");
      main.moves = moves;
    }
    record_ = Record(read_start(main.moves.empty() ? Move{} : main.moves.front()));
    if (const auto length = parse_integer(field("length")); length > std::ssize(main.moves)) {
      warnings_.push_back(
          sentence("the game should have {} plies, but only {} were found", *length, main.moves.size()));
    }
    for (const auto& [name, tag] : dhtmlxq_tags) record_.set_tag(tag, without_entities(field(name)));
    for (const auto& [side, name] : {std::pair("Red", "redname"), std::pair("Black", "blackname")}) {
      if (record_.tag(side).empty()) record_.set_tag(side, without_entities(field(name)));
    }
    const std::optional<Result> result = parse_result(field("result"));
    if (!result && !field("result").empty())
      warnings_.push_back(sentence("the result {} is not understood", quote(field("result"))));
    record_.result = result.value_or(Result::unknown);
    record_.add_comment(Record::root, comment_text(field("comment0")));
    collect_variations();
    play(main, Record::root, record_.start().position, 0);
    for (const auto& [origin, line] : variations_) {
      reject_move(false, static_cast<int>(origin.second),
                  sentence("variation {} leaves variation {}, which has no such ply", line.number, origin.first),
                  warnings_);
    }
    return std::move(record_);
  }

 private:
  using Origin = std::pair<std::int64_t, std::int64_t>;  // a variation and a ply

  struct Line {
    std::int64_t number;
    std::vector<Move> moves;
  };

  std::string_view field(std::string_view name) const {
    const auto found = fields_.find(name);
    return found == fields_.end() ? std::string_view{} : found->second;
  }

  xiangqi::Fen read_start(Move first_move) const {
    if (field("fen").empty()) return checked_start(read_binit(field("binit")), first_move);
    return start_from_fen(field("fen"), first_move);
  }

  // move_P_S_N is variation N, which replaces ply S of variation P.
  void collect_variations() {
    std::map<std::int64_t, std::pair<Origin, std::vector<Move>>> by_number;
    for (const auto& [name, value] : fields_) {
      if (name != "move" && !name.starts_with("move_")) continue;
      const auto parts = split(std::string_view(name).substr(0, 100), '_');
      std::array<std::int64_t, 3> numbers{};
      for (std::size_t at = 0; at < numbers.size(); ++at) {
        numbers[at] = parts.size() == 4 ? parse_integer(parts[at + 1]).value_or(-1) : -1;
        if (numbers[at] < 0) fail("the field {} is not named like move_0_5_1", quote(name));
      }
      by_number[numbers[2]] = {{numbers[0], numbers[1]}, read_moves(name, value)};
    }
    for (auto& [number, entry] : by_number) variations_.emplace(entry.first, Line{number, std::move(entry.second)});
  }

  void play(const Line& line, Record::NodeId parent, Position position, int depth) {
    if (depth > Record::max_nesting) fail("variations nest deeper than the limit of {}", Record::max_nesting);
    for (const Move move : line.moves) {
      const int ply = record_.node(parent).ply + 1;
      if (const Sentence fault = move_objection(position, move); !fault.empty()) {
        return reject_move(depth == 0, ply, fault, warnings_);
      }
      const Record::NodeId node = record_.add(parent, move);
      const std::string name = depth == 0 ? formatted("comment{}", ply) : formatted("comment{}_{}", line.number, ply);
      record_.add_comment(node, comment_text(field(name)));
      for (const Origin here{line.number, ply}; variations_.contains(here);) {
        play(variations_.extract(variations_.lower_bound(here)).mapped(), parent, position, depth + 1);
      }
      parent = node;
      position.make(move);
    }
  }

  Fields fields_;
  Sentences& warnings_;
  Record record_;
  std::multimap<Origin, Line> variations_;  // those not played yet
};

}  // namespace

std::string_view dhtmlxq_main_line(std::string_view block) {
  try {
    Fields fields = read_fields(block);
    return fields["move_0_1_0"].empty() ? fields["movelist"] : fields["move_0_1_0"];
  } catch (const Error&) {
    return {};
  }
}

Record read_dhtmlxq_fields(std::string_view block, Sentences& warnings) { return Game(block, warnings).read(); }

}  // namespace yueqi::vault

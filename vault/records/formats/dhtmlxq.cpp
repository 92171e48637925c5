// DhtmlXQ, also called UBB: named fields between [DhtmlXQ] and [/DhtmlXQ], alone or in a web page.
#include <algorithm>
#include <map>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "vault/notation/glyphs.h"
#include "vault/records/formats.h"

namespace yueqi::vault {
namespace {

constexpr std::string_view field_opening = "[DhtmlXQ_";
constexpr auto none = std::string_view::npos;

constexpr std::array<std::pair<std::string_view, std::string_view>, 12> tag_names{{{"title", "Title"},
                                                                                   {"event", "Event"},
                                                                                   {"date", "Date"},
                                                                                   {"place", "Site"},
                                                                                   {"round", "Round"},
                                                                                   {"red", "Red"},
                                                                                   {"redteam", "RedTeam"},
                                                                                   {"black", "Black"},
                                                                                   {"blackteam", "BlackTeam"},
                                                                                   {"open", "Opening"},
                                                                                   {"remark", "Annotator"},
                                                                                   {"author", "Author"}}};

using Fields = std::map<std::string, std::string_view, std::less<>>;

// The first bracket that opens or closes a whole block.
std::size_t find_bracket(std::string_view text, bool opening, bool closing) {
  for (auto at = text.find('['); at != none; at = text.find('[', at + 1)) {
    const bool closes = text.substr(at).starts_with("[/");
    const std::string_view name = text.substr(at + 1 + closes);
    if ((closes ? closing : opening) && (name.starts_with("DhtmlXQ]") || name.starts_with("DhtmlXQHTML]"))) return at;
  }
  return none;
}

// Closing names do not always match, so any DhtmlXQ bracket ends a value.
Fields read_fields(std::string_view block) {
  Fields fields;
  for (auto at = block.find(field_opening); at != none; at = block.find(field_opening)) {
    block.remove_prefix(at + field_opening.size());
    const auto name_end = block.find(']');
    if (name_end == none) fail("a field's name is not closed: {}", quote(block));
    const std::string name = lower_case(folded(block.substr(0, name_end)));
    block.remove_prefix(name_end + 1);
    std::string_view value = block.substr(0, block.find(field_opening));
    value = trim(value.substr(0, value.find("[/DhtmlXQ")));
    if (value.empty()) continue;
    const auto [field, is_new] = fields.emplace(name, value);
    if (!is_new && name == "movelist" && field->second != value) fail("one DhtmlXQ block has two move lists");
  }
  return fields;
}

std::string digits_of(std::string_view name, std::string_view value) {
  std::string digits = folded(value.substr(0, value.find('[')));
  std::erase_if(digits, [](char letter) { return letter == ' ' || letter == '\n'; });
  if (!std::ranges::all_of(digits, is_digit)) fail("{} has more than digits: {}", name, quote(value));
  return digits;
}

Square square_of_digits(std::string_view digits) {
  return digits[0] == '9' ? Square::none : xiangqi::make_square(digits[0] - '0', '9' - digits[1]);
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
  return text += value;
}

class Game {
 public:
  Game(std::string_view block, Warnings& warnings) : fields_(read_fields(block)), warnings_(warnings) {}

  Record read() {
    if (fields_.empty()) fail("the DhtmlXQ block has no fields");
    const Line main{0, read_moves("movelist", field("movelist"))};
    record_ = Record(checked_start(read_binit(field("binit")), main.moves.empty() ? Move{} : main.moves.front()));
    for (const auto& [name, tag] : tag_names) record_.set_tag(tag, field(name));
    record_.result = parse_result(field("result")).value_or(Result::unknown);
    record_.add_comment(Record::root, comment_text(field("comment0")));
    collect_variations();
    play(main, Record::root, record_.start().position, 0);
    for (const auto& [origin, line] : variations_) {
      reject_move(false, static_cast<int>(origin.second),
                  formatted("variation {} leaves variation {}, which has no such ply", line.number, origin.first),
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
      if (const std::string fault = move_fault(position, move); !fault.empty()) {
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
  Warnings& warnings_;
  Record record_;
  std::multimap<Origin, Line> variations_;  // those not played yet
};

}  // namespace

bool is_dhtmlxq(std::string_view text) {
  const auto at = text.find(field_opening);
  if (at == none) return false;
  // A PGN file may quote such a block in a tag or a comment.
  const std::string_view before = text.substr(0, at);
  std::string_view line = text.substr(before.rfind('\n') + 1);
  line = trim(line.substr(0, line.find('\n')));
  if (line.starts_with('[') && line.ends_with("\"]")) return false;
  return before.find("\"]") == none || before.rfind('{') + 1 <= before.rfind('}') + 1;
}

void read_dhtmlxq(std::string_view text, GameSink& sink) {
  for (auto first = text.find(field_opening); first != none; first = text.find(field_opening)) {
    const bool is_wrapped = find_bracket(text.substr(0, first), true, false) != none;
    text.remove_prefix(first);
    // Web pages may hold the move list in a script above the block that it belongs to.
    const std::string_view block = text.substr(0, find_bracket(text, is_wrapped, true));
    text.remove_prefix(block.size());
    const bool is_closed = is_wrapped ? text.starts_with("[/") : block.find("[/", block.rfind(field_opening)) != none;
    sink.add([&](Warnings& warnings) {
      if (!is_closed) fail("truncated: [/DhtmlXQ] is missing");
      return Game(block, warnings).read();
    });
  }
}

}  // namespace yueqi::vault

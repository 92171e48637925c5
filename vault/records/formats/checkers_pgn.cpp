// PGN for Chinese checkers.
#include <algorithm>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/checkers/rules/game.h"
#include "engine/checkers/rules/move_text.h"
#include "engine/checkers/rules/sides.h"
#include "vault/notation/position_line.h"
#include "vault/records/formats.h"
#include "vault/records/pgn_headers.h"
#include "vault/records/pgn_tokens.h"
#include "vault/records/record_rules.h"

namespace yueqi::vault {
namespace {

// Returns whether anything but a tag follows.
bool skip_white_space(Glyphs& glyphs) {
  while (glyphs.peek() == ' ' || glyphs.peek() == '\n') glyphs.take();
  return !glyphs.done() && glyphs.peek() != '[';
}

// A move such as 3444 would pass for a move number, so only the words around the moves go to scan_token(). Any other
// word is given as a move.
Token scan_checkers_token(Glyphs& glyphs) {
  constexpr std::u32string_view marks = U"{;()$!?";
  if (glyphs.skip('%')) {
    glyphs.skip_bytes(glyphs.rest_of_line().size());
    return {Token::Type::comment};
  }
  if (is_one_of(glyphs.peek(), marks)) {
    const Token token = scan_token(glyphs);
    if (token.type == Token::Type::unclosed_comment) fail("a comment is never closed");
    return token;
  }
  const Glyphs start = glyphs;
  while (!glyphs.at_line_end() && glyphs.peek() != ' ' && !is_one_of(glyphs.peek(), marks)) glyphs.take();
  return {Token::Type::move, glyphs.since(start)};
}

class CheckersMoves {
 public:
  CheckersMoves(Glyphs& glyphs, Record& record)
      : glyphs_(glyphs), record_(record), rules_(checkers::checkers_rules(record.rules)) {
    const checkers::Position start = checkers::Game(checkers::parse_fen(record.fen(), rules_), rules_).position();
    lines_.push_back({start, start});
  }

  // Returns whether a result ends the moves.
  bool read() {
    while (skip_white_space(glyphs_)) {
      const Glyphs start = glyphs_;
      const Token token = scan_checkers_token(glyphs_);
      if (token.type != Token::Type::move) {
        take_mark(token);
      } else if (const std::string word = folded(token.text); const auto result = parse_result(word)) {
        if (lines_.size() > 1) continue;
        record_.result = *result;
        return true;
      } else if (const std::string move = word.substr(word.rfind('.') + 1); !move.empty()) {  // without its number
        play(move, start);
      }
    }
    if (lines_.size() > 1) fail("a variation is never closed");
    return false;
  }

 private:
  struct Line {
    checkers::Position position;
    checkers::Position before;  // the last move
    Record::NodeId node = Record::root;
    bool has_move = false;
    std::string preface{};
  };

  int ply() const { return record_.node(lines_.back().node).ply + 1; }

  void take_mark(const Token& token) {
    Line& line = lines_.back();
    if (token.type == Token::Type::comment) {
      comment(token.text);
    } else if (token.type == Token::Type::nag) {
      if (line.has_move && token.value != 0) record_.notes(line.node).nags.push_back(token.value);
    } else if (token.type == Token::Type::open) {
      if (std::ssize(lines_) > Record::max_nesting)
        fail("ply {}: variations nest deeper than the limit of {}", ply(), Record::max_nesting);
      const bool replaces_a_move = line.has_move;
      lines_.push_back({line.before, line.before, record_.node(line.node).parent});
      if (!replaces_a_move) keep_rest_as_comment(glyphs_);
    } else if (token.type == Token::Type::close && lines_.size() > 1) {
      const std::string unused = std::move(line.preface);
      lines_.pop_back();
      comment(unused);
    } else {
      fail("move {}: {} is no move", ply(), quote(token.text));
    }
  }

  void comment(std::string_view text) {
    Line& line = lines_.back();
    if (line.has_move || lines_.size() == 1) return record_.add_comment(line.node, text);
    if (!line.preface.empty() && !trim(text).empty()) line.preface += ' ';
    line.preface += trim(text);
  }

  void play(const std::string& text, const Glyphs& start) {
    Line& line = lines_.back();
    checkers::Move move{};
    try {
      move = parse_legal_move(line.position, rules_, text);
    } catch (const Error& error) {
      if (lines_.size() == 1) fail("move {}: {}", ply(), error);
      return keep_rest_as_comment(start);
    }
    line.node = record_.add_text(line.node, to_text(move));
    record_.notes(line.node).preface = std::exchange(line.preface, {});
    line.before = line.position;
    line.has_move = true;
    advance(line.position, rules_, move);
  }

  // A variation that cannot be played may be right under other house rules, so its text is kept.
  void keep_rest_as_comment(Glyphs from) {
    for (int depth = 0; skip_white_space(glyphs_) && (depth > 0 || glyphs_.peek() != ')');) {
      const Token::Type type = scan_checkers_token(glyphs_).type;
      depth += (type == Token::Type::open) - (type == Token::Type::close);
    }
    comment(formatted("({})", trim(glyphs_.since(from))));
  }

  Glyphs& glyphs_;
  Record& record_;
  checkers::Rules rules_;
  std::vector<Line> lines_;  // the main line, and the variations that are open
};

// Whatever stands above the first tag is a title.
Glyphs from_first_tag(std::string_view text) { return Glyphs(text.substr(std::min(text.find('['), text.size()))); }

// A record that has only tags.
Record scan_tags(Glyphs& glyphs) {
  constexpr std::size_t most_tags = 1000;
  Record header;
  for (auto tag = scan_tag(glyphs); tag && header.tags.size() < most_tags; tag = scan_tag(glyphs)) {
    header.set_tag(tag->name, tag->value);
    skip_white_space(glyphs);
  }
  return header;
}

// Empty if the tags do not say checkers.
std::string_view checkers_variant(const Record& header) {
  if (lower_case(header.tag("Variant")).starts_with("checkers")) return header.tag("Variant");
  return lower_case(header.tag("Game")) == "chinese checkers" ? "checkers" : "";
}

Record read_checkers_game(Glyphs& glyphs, const RuleSettings& house_rules, Sentences& warnings) {
  const Record header = scan_tags(glyphs);
  const std::string_view variant = checkers_variant(header);
  if (variant.empty()) fail("its tags do not say checkers, as those of the file's first game do");
  Record record(parse_variant(variant), {std::string(header.tag("FEN")), {}}, rules_of(header, house_rules));
  record.tags = header.tags;
  record.result = parse_result(header.tag("Result")).value_or(Result::unknown);
  for (const char* name : {"Game", "Variant", "FEN", "Result"}) record.set_tag(name, "");
  if (!CheckersMoves(glyphs, record).read() && !record.tag(saved_format_tag).empty())
    warnings.push_back(sentence("truncated: a game that Yueqi saved ends with its result, so moves may be missing"));
  return record;
}

}  // namespace

bool is_checkers_pgn(std::string_view text) {
  Glyphs glyphs = from_first_tag(text);
  return !checkers_variant(scan_tags(glyphs)).empty();
}

void read_checkers_pgn(std::string_view text, const RuleSettings& house_rules, GameSink& sink) {
  for (Glyphs glyphs = from_first_tag(text); !glyphs.done();) {
    const Glyphs start = glyphs;
    sink.add_game([&](Sentences& warnings) { return read_checkers_game(glyphs, house_rules, warnings); });
    if (glyphs.since(start).empty()) glyphs.take();
    // The next game starts with a bracket.
    while (skip_white_space(glyphs)) {
      while (!glyphs.at_line_end()) glyphs.take();
    }
  }
}

}  // namespace yueqi::vault

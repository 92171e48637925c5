#include "tools/analysis/position_list.h"

#include <algorithm>
#include <iostream>

#include "engine/base/files.h"
#include "engine/base/standard_streams.h"
#include "engine/base/text.h"
#include "engine/xiangqi/board/move_text.h"
#include "tools/analysis/ordered_work.h"
#include "tools/analysis/text_input.h"
#include "tools/console/language.h"
#include "tools/console/progress.h"
#include "vault/notation/glyphs.h"
#include "vault/records/encoding.h"

namespace yueqi::terminal {
namespace {

constexpr std::string_view field_separators = " \t,;|:";
constexpr std::string_view wide_colon = "：";

std::string_view bare_field(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(field_separators), text.size()));
  text = text.substr(0, text.find_last_not_of(field_separators) + 1);
  if (text.ends_with(wide_colon)) text.remove_suffix(wide_colon.size());
  return text.size() > 1 && text.front() == '"' && text.back() == '"' ? text.substr(1, text.size() - 2) : text;
}

// Where the FEN or `startpos` begins, with the keywords before it; 0 if there is neither.
std::size_t start_of_position(std::string_view line) {
  const char* keywords = nullptr;
  for (const std::string_view word : split_words(line)) {
    const std::string plain = lower_case(word);
    const bool is_board = std::ranges::count(word, '/') >= 7;
    if (is_board || plain == "startpos") {
      const std::string_view head = word.substr(0, word.rfind('/'));
      std::size_t glued = head.find_last_of(field_separators) + 1;
      if (const auto at = head.rfind(wide_colon); at != std::string_view::npos) glued = at + wide_colon.size();
      return (keywords != nullptr && glued == 0 ? keywords : word.data() + glued) - line.data();
    }
    const std::string_view keyword = std::string_view(plain).substr(plain.starts_with('"'));
    keywords = keyword != "position" && keyword != "fen" ? nullptr : keywords != nullptr ? keywords : word.data();
  }
  return 0;
}

bool is_opcode(std::string_view word) {
  static const auto opcodes = split_words("id bm am sm pm pv ce dm acd acn acs eco");
  const bool is_comment = word.size() == 2 && word[0] == 'c' && word[1] >= '0' && word[1] <= '9';
  return is_comment || std::ranges::count(opcodes, word) > 0;
}

// At a # or at EPD's operations. Any other word may be a mistyped move, and is left to be refused as one.
std::size_t end_of_position(std::string_view line) {
  for (const std::string_view word : split_words(line)) {
    const std::string_view after_semicolon = word.substr(word.find(';') + 1);
    if (word.starts_with('#')) return word.data() - line.data();
    if (is_opcode(after_semicolon)) return after_semicolon.data() - line.data();
  }
  return line.size();
}

// The operand of `id` among EPD's operations, in which a quoted semicolon ends nothing.
std::string_view id_among(std::string_view operations) {
  bool is_quoted = false;
  for (std::size_t start = 0, at = 0; at <= operations.size(); ++at) {
    if (at < operations.size()) is_quoted ^= operations[at] == '"';
    if (at < operations.size() && (is_quoted || operations[at] != ';')) continue;
    const std::string_view operation = trim(operations.substr(start, at - start));
    if (operation.starts_with("id ") || operation.starts_with("id\t")) return bare_field(operation.substr(2));
    start = at + 1;
  }
  return {};
}

void tell_of_doubt(const Sentence& source, const Sentence& doubt) {
  if (!doubt.empty()) std::cerr << with_controls_spelt(tr_error("{}: note: {}", source, doubt)) + '\n';
}

Tally answer_file(const std::string& name, const std::string& encoding, const ListTask& task, std::ostream& out) {
  vault::DecodedText decoded = parse_file(to_path(name), DecodedInput::most_bytes_at_once,
                                          [&](std::string_view bytes) { return vault::decode_file(bytes, encoding); });
  tell_of_doubt(untranslated(name), decoded.doubt);
  LineReader lines([text = std::move(decoded.text), at = std::size_t{0}]() mutable {
    std::string part = text.substr(at, 4096);
    at += part.size();
    return part;
  });
  const Tally tally = answer_lines(lines, task, out, std::cerr);
  if (!decoded.damage.empty()) fail("{}: {}", name, decoded.damage);
  return tally;
}

Tally answer_input(const std::string& encoding, const ListTask& task, std::ostream& out) {
  const DecodedInput input([] { return read_standard_input(); }, encoding);
  LineReader lines(input);
  const Tally tally = answer_lines(lines, task, out, std::cerr);
  if (lines.ended()) tell_of_doubt(sentence("standard input"), input.doubt());
  if (lines.ended() && !input.fault().empty()) fail("standard input: {}", input.fault());
  return tally;
}

}  // namespace

ListedPosition parse_listed_position(std::string_view line) {
  ListedPosition listed;
  const std::size_t start = start_of_position(line);
  // Moves before a FEN are a slip, and no name for it.
  if (const std::string_view label = bare_field(line.substr(0, start));
      !label.empty() && !xiangqi::parse_move(label.substr(0, label.find(' ')))) {
    listed.id = label;
    line.remove_prefix(start);
  }
  const std::size_t end = end_of_position(line);
  listed.position = bare_field(line.substr(0, end));
  const std::string_view rest = trim(line.substr(std::min(line.find_first_not_of("# \t", end), line.size())));
  const bool is_epd = is_opcode(rest.substr(0, rest.find_first_of(" \t")));
  const std::string_view named = is_epd ? id_among(rest) : listed.id.empty() ? bare_field(rest) : "";
  if (!named.empty()) listed.id = named;
  return listed;
}

Tally answer_lines(LineReader& lines, const ListTask& task, std::ostream& out, std::ostream& errors) {
  Tally tally;
  ProgressLine progress;
  const auto print = [&](const ListedPosition& listed, const std::string& text, const Sentence& fault) {
    progress.clear();
    if (fault.empty()) {
      out << (tally.positions++ > 0 ? task.gap : "") << text;
    } else {
      ++tally.faults;
      errors << with_controls_spelt(tr_error("line {}: {}", listed.number, fault)) + '\n';
      if (task.refusal) out << task.refusal(listed, fault.english());
    }
    if (!out.flush()) fail("cannot write to standard output");
    progress.show(tr_error("line {}; positions done: {}", listed.number, tally.positions));
  };
  const auto answer = [&](const std::string& line, int number, int worker) -> OrderedWork::Delivery {
    if (interrupted()) return {};
    if (task.prepare) task.prepare(worker);
    ListedPosition listed{number};
    std::string text;
    Sentence fault;
    try {
      check_line_length(line);
      listed = parse_listed_position(line);
      listed.number = number;
      if (listed.position.empty()) fail("it has no position");
      text = task.answer(listed, worker);
    } catch (const Error& error) {
      fault = sentence_of(error);
    }
    return [&print, listed, text, fault] { print(listed, text, fault); };
  };

  OrderedWork work(task.workers);
  for (int number = 1; std::optional<std::string> line = lines.next(); ++number) {
    const std::string text(trim(vault::folded(*line)));
    if (line->size() <= LineReader::longest_line && (text.empty() || text.starts_with('#'))) continue;
    work.add([&answer, line = std::move(*line), number](int worker) { return answer(line, number, worker); });
  }
  work.finish();
  return tally;
}

bool answer_list(const std::string& file, const std::string& encoding, const ListTask& task, std::ostream& out) {
  const Tally tally =
      file.empty() || file == "-" ? answer_input(encoding, task, out) : answer_file(file, encoding, task, out);
  if (tally.faults > 0) {
    throw Error(plural(tally.faults, "{} line could not be analysed", "{} lines could not be analysed"));
  }
  if (tally.positions > 0 || interrupted()) return true;
  if (file == "-") fail("standard input holds no position");
  if (!file.empty()) fail("{} holds no position", file);
  return false;
}

}  // namespace yueqi::terminal

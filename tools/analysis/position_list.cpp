#include "tools/analysis/position_list.h"

#include <sys/stat.h>

#include <iostream>
#include <optional>

#include "engine/base/files.h"
#include "engine/base/standard_streams.h"
#include "engine/base/text.h"
#include "tools/analysis/ordered_work.h"
#include "tools/analysis/text_input.h"
#include "tools/console/language.h"
#include "tools/console/progress.h"
#include "vault/notation/glyphs.h"
#include "vault/records/encoding.h"

namespace yueqi::terminal {
namespace {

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
  if (tally.has_served) return tally;
  if (lines.ended()) tell_of_doubt(sentence("standard input"), input.doubt());
  if (lines.ended() && !input.fault().empty()) fail("standard input: {}", input.fault());
  return tally;
}

}  // namespace

void read_listed_position(std::string_view line, ListedPosition& listed, const vault::Columns* columns) {
  check_line_length(line);
  vault::WrittenPosition written =
      columns != nullptr ? columns->position_in(columns->cells_of(line)) : vault::read_written_position(line);
  listed.id = std::move(written.id);
  listed.position = std::move(written.line);
  if (!written.fault.empty()) throw Error(written.fault);
  const bool is_start = lower_case(vault::folded(line)).find("startpos") != std::string::npos;
  if (listed.position.fen.empty() && listed.position.moves.empty() && !is_start) fail("it has no position");
}

bool is_skipped_line(std::string_view line) {
  if (line.size() > LineReader::longest_line) return false;
  const std::string text(trim(vault::folded(line)));
  return text.find_first_not_of(",;|\" ") == std::string::npos || text.starts_with('#') || text.starts_with("sep=");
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
  const auto answer = [&](const std::string& line, int number, const auto& columns,
                          int worker) -> OrderedWork::Delivery {
    if (interrupted()) return {};
    if (task.prepare) task.prepare(worker);
    ListedPosition listed{number};
    std::string text;
    Sentence fault;
    try {
      read_listed_position(line, listed, columns ? &*columns : nullptr);
      text = task.answer(listed, worker);
    } catch (const Error& error) {
      fault = sentence_of(error);
    }
    return [&print, listed, text, fault] { print(listed, text, fault); };
  };

  OrderedWork work(task.workers);
  std::optional<vault::Columns> columns;
  for (int number = 1; std::optional<std::string> line = lines.next(); ++number) {
    if (task.serve && trim(*line).starts_with('{')) {
      work.finish();
      progress.clear();
      task.serve(lines, *line, number);
      tally.has_served = true;
      break;
    }
    if (is_skipped_line(*line)) continue;
    if (auto heading = vault::Columns::of_heading(*line); heading && !heading->lists_moves()) {
      columns = std::move(heading);
      continue;
    }
    work.add([&answer, line = std::move(*line), number, columns](int worker) {
      return answer(line, number, columns, worker);
    });
  }
  work.finish();
  return tally;
}

bool has_piped_input() {
  struct stat input {};
  return fstat(0, &input) == 0 && !S_ISCHR(input.st_mode);
}

void answer_list(const std::string& file, const std::string& encoding, const ListTask& task, std::ostream& out) {
  const bool is_input = file.empty() || file == "-";
  const Tally tally = is_input ? answer_input(encoding, task, out) : answer_file(file, encoding, task, out);
  if (tally.faults > 0) {
    throw Error(plural(tally.faults, "{} line could not be analysed", "{} lines could not be analysed"));
  }
  if (tally.positions > 0 || tally.has_served || interrupted()) return;
  if (is_input) fail("standard input holds no position; give a FEN or startpos, or pipe in one a line");
  fail("{} holds no position", file);
}

}  // namespace yueqi::terminal

#include "tools/analysis/text_input.h"

#include <utility>

#include "engine/base/error.h"
#include "tools/console/line_reader.h"
#include "vault/records/encoding.h"

namespace yueqi::terminal {

struct DecodedInput::State {
  // Whole lines, or as much of one as a LineReader takes.
  std::string next_bytes() {
    bool reads_all = false;
    while (!has_ended) {
      const std::string part = source();
      has_ended = part.empty();
      pending += part;
      if (pending.size() > most_bytes_at_once) fail("it is over the limit of {} bytes", most_bytes_at_once);
      reads_all = reads_all || (is_first && vault::is_utf16(pending, encoding));
      if (reads_all) continue;
      if (const std::size_t end = part.find_last_of("\r\n"); end != std::string::npos) {
        const std::size_t length = pending.size() - (part.size() - end - 1);
        // Requests are JSON, which is UTF-8, and their sender waits for the answers.
        if (encoding.empty() && (trim(pending).starts_with('{') || pending.find("\n{") != std::string::npos))
          encoding = vault::Encoding::utf8;
        // One line is too little for the detector.
        reads_all = encoding.empty() && !vault::is_utf8(std::string_view(pending).substr(0, length));
        if (reads_all) continue;
        std::string lines = std::exchange(pending, part.substr(end + 1));
        lines.resize(length);
        return lines;
      }
      if (pending.size() > LineReader::longest_line) break;
    }
    return std::exchange(pending, {});
  }

  std::string next_text() {
    std::string bytes = next_bytes();
    if (std::exchange(ended_in_return, bytes.ends_with('\r')) && bytes.starts_with('\n')) bytes.erase(0, 1);
    if (bytes.empty()) return {};
    const bool is_start = std::exchange(is_first, false);
    if (is_start && bytes.size() <= LineReader::longest_line && !vault::is_text(bytes, encoding))
      doubt = vault::utf16_advice();
    // Its reader refuses a long line of junk by its number.
    if (bytes.size() > LineReader::longest_line && !vault::is_text(bytes, encoding)) return bytes;
    vault::DecodedText decoded = vault::decode(bytes, encoding);
    if (doubt.empty()) doubt = decoded.doubt;
    if (!decoded.damage.empty())
      fault = is_start ? decoded.damage : sentence("it is damaged: it has a stretch of zero bytes");
    return std::move(decoded.text);
  }

  std::function<std::string()> source;
  std::string encoding;
  std::string pending;
  Sentence fault;
  Sentence doubt;
  bool is_first = true;
  bool ended_in_return = false;
  bool has_ended = false;
};

DecodedInput::DecodedInput(std::function<std::string()> source, std::string encoding)
    : state_(std::make_shared<State>(State{std::move(source), std::move(encoding)})) {}

std::string DecodedInput::operator()() const try {
  std::string text;
  while (text.empty() && !state_->has_ended) text = state_->next_text();
  return text;
} catch (const Error& error) {
  state_->fault = sentence_of(error);
  state_->has_ended = true;
  return {};
}

Sentence DecodedInput::doubt() const { return state_->doubt; }

Sentence DecodedInput::fault() const { return state_->fault; }

}  // namespace yueqi::terminal

#include "tools/analysis/text_input.h"

#include <utility>

#include "engine/base/error.h"
#include "tools/console/line_reader.h"
#include "vault/records/encoding.h"

namespace yueqi::terminal {
namespace {

bool looks_like_utf16(std::string_view start) {
  const bool has_lone_zeros =
      start.find('\0') != std::string_view::npos && start.find(std::string(4, '\0')) == std::string_view::npos;
  return has_lone_zeros || start.starts_with("\xFF\xFE") || start.starts_with("\xFE\xFF");
}

}  // namespace

struct DecodedInput::State {
  // Whole lines, or as much of one as a LineReader takes.
  std::string next_bytes() {
    bool is_wide = false;
    while (!has_ended) {
      const std::string part = source();
      has_ended = part.empty();
      pending += part;
      if (pending.size() > most_bytes_at_once) fail("it is over the limit of {} bytes", most_bytes_at_once);
      is_wide = is_wide || (is_first && looks_like_utf16(pending));
      if (is_wide) continue;
      if (const std::size_t end = part.find_last_of("\r\n"); end != std::string::npos) {
        std::string lines = std::exchange(pending, part.substr(end + 1));
        lines.resize(lines.size() - pending.size());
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
    // Its reader refuses a long line of junk by its number.
    if (bytes.size() > LineReader::longest_line && !vault::is_text(bytes)) return bytes;
    vault::DecodedText decoded = vault::decode(bytes, encoding);
    if (!decoded.damage.empty())
      fault = is_start ? decoded.damage_sentence : sentence("it is damaged: it has a stretch of zero bytes");
    return std::move(decoded.text);
  }

  std::function<std::string()> source;
  std::string encoding;
  std::string pending;
  Sentence fault;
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

Sentence DecodedInput::fault() const { return state_->fault; }

}  // namespace yueqi::terminal

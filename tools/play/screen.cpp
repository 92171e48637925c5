#include "tools/play/screen.h"

#include <algorithm>
#include <utility>

#include "engine/base/format.h"
#include "engine/base/text.h"
#include "tools/display/style.h"

namespace yueqi::play {
namespace {

using Lines = std::vector<std::string>;

void append_lines(Lines& lines, std::string_view text) {
  if (text.empty()) return;
  if (text.ends_with('\n')) text.remove_suffix(1);
  for (const std::string_view line : split(text, '\n')) lines.emplace_back(line);
}

int visible_columns(std::string_view line) {
  int columns = 0;
  for (std::size_t colour = line.find('\x1b'); colour != std::string_view::npos; colour = line.find('\x1b')) {
    columns += terminal::columns_of(line.substr(0, colour));
    line.remove_prefix(std::min(line.find('m', colour), line.size() - 1) + 1);
  }
  return columns + terminal::columns_of(line);
}

int widest_of(const Lines& lines) {
  int widest = 0;
  for (const std::string& line : lines) widest = std::max(widest, visible_columns(line));
  return widest;
}

// A wide character may leave a row's last column empty.
int rows_of(const Lines& lines, int columns) {
  int rows = 0;
  for (const std::string& line : lines) rows += 1 + std::max(visible_columns(line) - 2, 0) / std::max(columns - 1, 1);
  return rows;
}

}  // namespace

std::ostream& Screen::out() {
  if (is_fixed()) return unseen_;
  if (std::exchange(has_prompt_, false)) out_ << '\n';
  return out_;
}

void Screen::release() {
  size_ = nullptr;
  out() << std::exchange(unseen_, {}).str() << std::flush;
  frame_ = {};
  pinned_.clear();
  messages_.clear();
  prompt_row_ = 0;
}

void Screen::show(Frame frame) {
  if (!is_fixed()) {
    out() << '\n' << frame.board << frame.caption << std::flush;
    return;
  }
  frame_ = std::move(frame);
  is_frame_new_ = true;
  if (!has_prompt_) draw(std::nullopt);
}

void Screen::pin(const std::string& text) {
  if (std::exchange(pinned_, text) == text) return;
  is_frame_new_ = true;
  if (!is_fixed() && !text.empty()) out() << text << std::flush;
}

void Screen::prompt(std::string_view text) {
  if (is_fixed()) {
    if (!has_prompt_ || is_frame_new_ || unseen_.tellp() > 0 || size_() != drawn_size_) draw(text);
  } else if (!has_prompt_) {
    out_ << text << std::flush;
  }
  has_prompt_ = true;
}

void Screen::line_entered() {
  has_prompt_ = false;
  messages_.clear();
}

std::vector<std::string> Screen::frame_lines(int columns) const {
  Lines lines;
  append_lines(lines, frame_.board);
  const int margin = widest_of(lines) + 1;
  const bool fits_beside = margin + widest_of(frame_.panel) <= columns;
  for (std::size_t row = 0; row < frame_.panel.size(); ++row) {
    if (!fits_beside || row == lines.size()) lines.emplace_back();
    std::string& line = fits_beside ? lines[row] : lines.back();
    if (fits_beside) line.append(margin - visible_columns(line), ' ');
    line += frame_.panel[row];
  }
  append_lines(lines, frame_.caption + pinned_);
  return lines;
}

void Screen::draw(std::optional<std::string_view> prompt) {
  const TerminalSize size = size_();
  const bool is_resized = std::exchange(drawn_size_, size) != size;
  // The last row stays empty, so that Enter does not scroll.
  const int room = size.rows - 2;
  Lines lines = frame_lines(size.columns);
  const int frame_rows = rows_of(lines, size.columns);
  Lines news;
  append_lines(news, unseen_.str());
  Lines messages = messages_;
  messages.insert(messages.end(), news.begin(), news.end());
  const auto rows = [&] { return frame_rows + rows_of(messages, size.columns); };
  // Old messages make way for new ones. So do notices that nobody asked for.
  const std::size_t needed = has_prompt_ ? 1 : news.size();
  while (rows() > room && messages.size() > needed) messages.erase(messages.begin());

  if (rows() > room && frame_rows <= room && !prompt) {
    // Long text waits for the prompt, or the engine's next move would take it away.
    place(lines, room + 1, false);
    out_ << std::flush;
    return;
  }
  unseen_.str("");
  bool keeps_prompt = false;
  if (rows() <= room) {
    keeps_prompt = has_prompt_ && !is_resized && rows() < prompt_row_;
    const int prompt_row = keeps_prompt ? prompt_row_ : std::max(std::min(TerminalSize().rows - 2, room), rows()) + 1;
    lines.insert(lines.end(), messages.begin(), messages.end());
    place(lines, prompt_row, keeps_prompt);
    messages_ = std::move(messages);
  } else {
    if (prompt_row_ == 0 && !is_frame_new_) lines.clear();
    out_ << (prompt_row_ > 0 ? "\x1b[H\x1b[J" : has_prompt_ ? "\n" : "");
    lines.insert(lines.end(), news.begin(), news.end());
    for (const std::string& line : lines) out_ << line << '\n';
    messages_.clear();
    prompt_row_ = 0;
  }
  is_frame_new_ = false;
  out_ << (keeps_prompt ? "" : prompt.value_or("")) << std::flush;
}

void Screen::place(const std::vector<std::string>& lines, int prompt_row, bool keeps_prompt) {
  // What the terminal showed before goes to its scrollback.
  std::string text(prompt_row_ == 0 ? drawn_size_.rows : 0, '\n');
  if (keeps_prompt)
    text +=
        "\x1b"
        "7";
  for (int row = 1; row < prompt_row; ++row) text += formatted("\x1b[{}H\x1b[K", row);
  text += "\x1b[H" + join(lines, "\n");
  out_ << text + (keeps_prompt ? "\x1b"
                                 "8"
                               : formatted("\x1b[{}H\x1b[J", prompt_row));
  prompt_row_ = prompt_row;
}

}  // namespace yueqi::play

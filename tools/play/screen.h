#pragma once

#include <optional>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

namespace yueqi::play {

struct TerminalSize {
  int columns = 80;
  int rows = 24;

  bool operator==(const TerminalSize&) const = default;
};
// Of standard output's window; the usual one if the system does not say.
TerminalSize terminal_size();

// A board, with the lines that stand beside it and the text below it.
struct Frame {
  std::string board;
  std::vector<std::string> panel{};
  std::string caption{};
};

// Where a game is shown. Text scrolls, until the board is fixed at the top of the terminal. From then on what is
// written stays below the board until the next line is entered; only what is too long for that, such as the help,
// scrolls.
class Screen {
 public:
  explicit Screen(std::ostream& out) : out_(out) {}

  void fix_board(TerminalSize (*size)()) { size_ = size; }
  bool is_fixed() const { return size_ != nullptr; }
  // Text scrolls again, from a line of its own.
  void release();

  std::ostream& out();
  // Only a fixed board has a panel.
  void show(Frame frame);
  // Lines that stay until others replace them.
  void pin(const std::string& text);
  // May be called again and again while a person types, and then leaves their line alone.
  void prompt(std::string_view text);
  void line_entered();

 private:
  std::vector<std::string> frame_lines(int columns) const;
  void draw(std::optional<std::string_view> prompt);
  void place(const std::vector<std::string>& lines, int prompt_row, bool keeps_prompt);

  std::ostream& out_;
  TerminalSize (*size_)() = nullptr;
  Frame frame_;
  std::string pinned_;
  std::ostringstream unseen_;
  std::vector<std::string> messages_;  // those below the board
  TerminalSize drawn_size_;
  int prompt_row_ = 0;  // 0 unless the board is at the top
  bool has_prompt_ = false;
  bool is_frame_new_ = false;
};

}  // namespace yueqi::play

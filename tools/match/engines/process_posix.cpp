#include <fcntl.h>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#include <sys/syscall.h>
#endif

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <mutex>
#include <system_error>
#include <thread>
#include <utility>

#include "engine/base/error.h"
#include "engine/base/system_error.h"
#include "tools/match/process.h"

namespace yueqi::match {
namespace {

void close_once(int& descriptor) {
  if (descriptor >= 0) close(std::exchange(descriptor, -1));
}

// macOS has no pipe2(), so no thread may fork until a new pipe is marked to be closed on exec.
std::mutex& fork_mutex() {
  static std::mutex mutex;
  return mutex;
}

struct Pipe {
  int reading = -1;
  int writing = -1;

  Pipe() {
    std::array<int, 2> ends{};
    const std::lock_guard lock(fork_mutex());
    if (pipe(ends.data()) != 0) fail("cannot make a pipe: {}", cause_of(errno));
    reading = closed_on_exec(ends[0]);
    writing = closed_on_exec(ends[1]);
    if (reading >= 0 && writing >= 0) return;
    const int cause = errno;
    close_once(reading);
    close_once(writing);
    fail("cannot make a pipe: {}", cause_of(cause));
  }
  Pipe(const Pipe&) = delete;
  Pipe& operator=(const Pipe&) = delete;
  ~Pipe() {
    close_once(reading);
    close_once(writing);
  }

  // It also leaves the numbers of the standard streams, which the child would overwrite if we were started with one
  // closed.
  static int closed_on_exec(int descriptor) {
    const int moved = fcntl(descriptor, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    close(descriptor);
    return moved;
  }
};

pid_t fork_or_fail() {
  std::unique_lock lock(fork_mutex());
  const pid_t child = fork();
  if (child == 0) lock.release();  // unlocking is not async-signal-safe
  if (child < 0) fail("cannot make a process: {}", cause_of(errno));
  return child;
}

void reap(pid_t child) {
  while (waitpid(child, nullptr, 0) < 0 && errno == EINTR) {
  }
}

// What follows runs between fork and exec, where only async-signal-safe calls are allowed.

void close_all_but_input() {
#ifdef SYS_close_range
  if (syscall(SYS_close_range, 1U, ~0U, 0U) == 0) return;
#endif
  for (int descriptor = 1; descriptor < 65536; ++descriptor) close(descriptor);
}

// The keeper leads the child's process group. Its pipe closes when we end, however we end, and it then ends the group.
[[noreturn]] void become_keeper(int lifeline) {
  sigset_t all;
  sigfillset(&all);
  sigprocmask(SIG_SETMASK, &all, nullptr);
  setpgid(0, 0);
  dup2(lifeline, STDIN_FILENO);
  close_all_but_input();
  char ignored = 0;
  while (read(STDIN_FILENO, &ignored, 1) > 0) {
  }
  kill(-getpid(), SIGKILL);
  _exit(0);
}

// Returns only on failure.
void become_program(char* const* words, const char* folder, const std::array<int, 3>& streams, pid_t group) {
  if (setpgid(0, group) != 0) return;
#ifdef __linux__
  prctl(PR_SET_PDEATHSIG, SIGKILL);  // for when the keeper is killed along with us
#endif
  for (int stream = 0; stream < 3; ++stream) dup2(streams[stream], stream);
  if (*folder == '\0' || chdir(folder) == 0) execvp(words[0], words);
}

}  // namespace

struct ChildProcess::System {
  Pipe input;  // we keep its reading end open too, so that writing to a dead child raises no SIGPIPE
  Pipe output;
  Pipe errors;
  Pipe lifeline;
  pid_t keeper = 0;
  pid_t child = 0;
  std::optional<ExitStatus> status;

  ~System() {
    if (keeper > 0) kill(-keeper, SIGKILL);
    if (child > 0 && !status) {
      kill(child, SIGKILL);  // it may have left the group
      reap(child);
    }
    if (keeper > 0) reap(keeper);
  }
};

ChildProcess::ChildProcess(const Command& command) : system_(std::make_unique<System>()) {
  System& system = *system_;
  std::vector<std::string> texts = command.arguments;
  texts.insert(texts.begin(), locate(command));
  std::vector<char*> words(texts.size() + 1, nullptr);
  for (std::size_t i = 0; i < texts.size(); ++i) words[i] = texts[i].data();

  system.keeper = fork_or_fail();
  if (system.keeper == 0) become_keeper(system.lifeline.reading);
  setpgid(system.keeper, system.keeper);

  Pipe failure;
  int cause = 0;
  system.child = fork_or_fail();
  if (system.child == 0) {
    become_program(words.data(), command.folder.c_str(),
                   {system.input.reading, system.output.writing, system.errors.writing}, system.keeper);
    cause = errno;
    _exit(::write(failure.writing, &cause, sizeof cause) < 0 ? 126 : 127);
  }
  for (int* end : {&failure.writing, &system.output.writing, &system.errors.writing, &system.lifeline.reading}) {
    close_once(*end);
  }
  while (read(failure.reading, &cause, sizeof cause) < 0 && errno == EINTR) {
  }
  if (cause != 0) fail_to_start(command, cause_of(cause));
  fcntl(system.input.writing, F_SETFL, O_NONBLOCK);
}

ChildProcess::~ChildProcess() = default;

bool ChildProcess::write(std::string_view text, Deadline deadline) {
  while (!text.empty()) {
    const ssize_t written = ::write(system_->input.writing, text.data(), text.size());
    if (written >= 0) {
      text.remove_prefix(written);
      continue;
    }
    if ((errno != EAGAIN && errno != EINTR) || std::chrono::steady_clock::now() >= deadline) return false;
    pollfd room{system_->input.writing, POLLOUT, 0};
    poll(&room, 1, milliseconds_until(deadline));
  }
  return true;
}

void ChildProcess::close_input() { close_once(system_->input.writing); }

void ChildProcess::receive(Deadline deadline) {
  std::array<pollfd, 2> streams{{{system_->output.reading, POLLIN, 0}, {system_->errors.reading, POLLIN, 0}}};
  if (poll(streams.data(), streams.size(), milliseconds_until(deadline)) <= 0) return;
  std::array<char, 65536> buffer;
  if (streams[1].revents != 0) {
    const ssize_t count = read(streams[1].fd, buffer.data(), buffer.size());
    if (count > 0) note_errors({buffer.data(), static_cast<std::size_t>(count)});
    if (count == 0) close_once(system_->errors.reading);
  }
  if (streams[0].revents != 0) {
    const ssize_t count = read(streams[0].fd, buffer.data(), buffer.size());
    if (count > 0) output_.append(buffer.data(), count);
    closed_ = count == 0 || (count < 0 && errno != EINTR);
  }
}

std::optional<ExitStatus> ChildProcess::wait(Deadline deadline) {
  while (!system_->status) {
    int status = 0;
    if (waitpid(system_->child, &status, WNOHANG) != 0) {
      system_->status = WIFSIGNALED(status) ? ExitStatus{0, WTERMSIG(status)} : ExitStatus{WEXITSTATUS(status), 0};
    } else if (std::chrono::steady_clock::now() >= deadline) {
      break;
    } else {
      std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
  }
  return system_->status;
}

std::int64_t ChildProcess::id() const { return system_->child; }

}  // namespace yueqi::match

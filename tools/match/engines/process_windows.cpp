#include <windows.h>

#include <algorithm>
#include <array>
#include <system_error>

#include "engine/base/error.h"
#include "engine/base/files.h"
#include "engine/base/random.h"
#include "engine/base/system_error.h"
#include "engine/base/text.h"
#include "tools/match/process.h"

namespace yueqi::match {
namespace {

constexpr DWORD pipe_size = 65536;

Sentence last_error_text() { return cause_of({static_cast<int>(GetLastError()), std::system_category()}); }

struct HandleCloser {
  void operator()(HANDLE handle) const { CloseHandle(handle); }
};
using Handle = std::unique_ptr<void, HandleCloser>;

Handle owned(HANDLE handle, std::string_view what) {
  if (handle == nullptr || handle == INVALID_HANDLE_VALUE)
    fail("cannot make {}: {}", looked_up(what), last_error_text());
  return Handle(handle);
}

// A named pipe, because the anonymous kind cannot be waited for with a time limit.
struct Pipe {
  Handle ours;
  Handle theirs;
  Handle event = owned(CreateEventW(nullptr, TRUE, FALSE, nullptr), marked("an event"));
  OVERLAPPED request{};
  bool pending = false;
  std::array<char, pipe_size> buffer{};

  explicit Pipe(bool we_read) {
    const std::string name = formatted(R"(\\.\pipe\yueqi-{}-{:016x})", GetCurrentProcessId(), fresh_seed());
    const DWORD mode =
        (we_read ? PIPE_ACCESS_INBOUND : PIPE_ACCESS_OUTBOUND) | FILE_FLAG_OVERLAPPED | FILE_FLAG_FIRST_PIPE_INSTANCE;
    ours = owned(CreateNamedPipeA(name.c_str(), mode, PIPE_REJECT_REMOTE_CLIENTS, 1, pipe_size, pipe_size, 0, nullptr),
                 marked("a pipe"));
    SECURITY_ATTRIBUTES inherited{sizeof inherited, nullptr, TRUE};
    const DWORD access = we_read ? GENERIC_WRITE | FILE_READ_ATTRIBUTES : GENERIC_READ | FILE_WRITE_ATTRIBUTES;
    theirs = owned(CreateFileA(name.c_str(), access, 0, &inherited, OPEN_EXISTING, 0, nullptr), marked("a pipe"));
    request.hEvent = event.get();
  }
  ~Pipe() { cancel(); }

  void note_start(BOOL done) { pending = done || GetLastError() == ERROR_IO_PENDING; }
  void start_reading() {
    if (!ours || pending) return;
    note_start(ReadFile(ours.get(), buffer.data(), pipe_size, nullptr, &request));
    if (!pending) ours.reset();
  }
  bool is_ready() const { return pending && WaitForSingleObject(event.get(), 0) == WAIT_OBJECT_0; }
  // The bytes that the request moved. A failure shows again when the next one starts.
  DWORD finish() {
    DWORD count = 0;
    pending = false;
    return GetOverlappedResult(ours.get(), &request, &count, TRUE) ? count : 0;
  }
  void cancel() {
    if (!pending) return;
    CancelIoEx(ours.get(), &request);
    finish();
  }
};

// In the form that the C runtime splits into words again.
std::string in_quotes(std::string_view word) {
  std::string text = "\"";
  std::size_t backslashes = 0;
  for (const char letter : word) {
    if (letter == '"') text.append(backslashes + 1, '\\');
    backslashes = letter == '\\' ? backslashes + 1 : 0;
    text += letter;
  }
  return text.append(backslashes, '\\') + '"';
}

// The system ends every process of such a job when its handle closes, as it does when we are killed.
Handle make_job() {
  Handle job = owned(CreateJobObjectW(nullptr, nullptr), marked("a job"));
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
  limits.BasicLimitInformation.LimitFlags =
      JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
  if (!SetInformationJobObject(job.get(), JobObjectExtendedLimitInformation, &limits, sizeof limits)) {
    fail("cannot make a job: {}", last_error_text());
  }
  return job;
}

// Starts it suspended. It inherits these three handles only, though other threads are starting children too.
bool create_process(std::wstring line, const std::wstring& folder, std::array<HANDLE, 3> streams,
                    PROCESS_INFORMATION& started) {
  SIZE_T size = 0;
  InitializeProcThreadAttributeList(nullptr, 1, 0, &size);
  std::vector<char> attributes(size);
  STARTUPINFOEXW startup{};
  startup.StartupInfo.cb = sizeof startup;
  startup.StartupInfo.dwFlags = STARTF_USESTDHANDLES;
  startup.StartupInfo.hStdInput = streams[0];
  startup.StartupInfo.hStdOutput = streams[1];
  startup.StartupInfo.hStdError = streams[2];
  startup.lpAttributeList = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(attributes.data());
  if (!InitializeProcThreadAttributeList(startup.lpAttributeList, 1, 0, &size)) return false;
  constexpr DWORD flags = EXTENDED_STARTUPINFO_PRESENT | CREATE_SUSPENDED | CREATE_NO_WINDOW;
  const bool created = UpdateProcThreadAttribute(startup.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                                                 streams.data(), sizeof streams, nullptr, nullptr) &&
                       CreateProcessW(nullptr, line.data(), nullptr, nullptr, TRUE, flags, nullptr,
                                      folder.empty() ? nullptr : folder.c_str(), &startup.StartupInfo, &started);
  const DWORD error = GetLastError();
  DeleteProcThreadAttributeList(startup.lpAttributeList);
  SetLastError(error);
  return created;
}

}  // namespace

struct ChildProcess::System {
  Pipe input{false};
  Pipe output{true};
  Pipe errors{true};
  Handle job = make_job();
  Handle child;
  DWORD id = 0;

  ~System() {
    if (!child) return;
    TerminateJobObject(job.get(), 1);
    TerminateProcess(child.get(), 1);
    WaitForSingleObject(child.get(), 5000);
  }
};

ChildProcess::ChildProcess(const Command& command) : system_(std::make_unique<System>()) {
  System& system = *system_;
  const std::string program = locate(command);
  const std::string extension = lower_case(path_text(to_path(program).extension()));
  if (extension == ".bat" || extension == ".cmd") fail_to_start(command, sentence("a batch file needs a shell"));
  std::string line = in_quotes(program);
  for (const std::string& argument : command.arguments) line += ' ' + in_quotes(argument);

  PROCESS_INFORMATION started{};
  if (!create_process(to_path(line).native(), to_path(command.folder).native(),
                      {system.input.theirs.get(), system.output.theirs.get(), system.errors.theirs.get()}, started)) {
    fail_to_start(command, last_error_text());
  }
  const Handle thread(started.hThread);
  system.child.reset(started.hProcess);
  system.id = started.dwProcessId;
  // Windows 7 refuses this if we are in a job ourselves. The child then belongs to that one, and ~System still ends it.
  if (!AssignProcessToJobObject(system.job.get(), started.hProcess) && GetLastError() != ERROR_ACCESS_DENIED) {
    fail_to_start(command, last_error_text());
  }
  ResumeThread(thread.get());
  // As on other systems we keep the child's end of its input, so that a dead child shows when we read, not write.
  system.output.theirs.reset();
  system.errors.theirs.reset();
}

ChildProcess::~ChildProcess() = default;

bool ChildProcess::write(std::string_view text, Deadline deadline) {
  Pipe& pipe = system_->input;
  if (!pipe.ours) return false;
  pipe.note_start(WriteFile(pipe.ours.get(), text.data(), static_cast<DWORD>(text.size()), nullptr, &pipe.request));
  if (!pipe.pending) return false;
  while (WaitForSingleObject(pipe.event.get(), milliseconds_until(deadline)) != WAIT_OBJECT_0) {
    if (std::chrono::steady_clock::now() < deadline) continue;
    pipe.cancel();
    return false;
  }
  return pipe.finish() == text.size();
}

void ChildProcess::close_input() { system_->input.ours.reset(); }

void ChildProcess::receive(Deadline deadline) {
  Pipe& output = system_->output;
  Pipe& errors = system_->errors;
  output.start_reading();
  errors.start_reading();
  closed_ = !output.pending;
  const std::array events{output.event.get(), errors.event.get()};
  if (!closed_) WaitForMultipleObjects(errors.pending ? 2 : 1, events.data(), FALSE, milliseconds_until(deadline));
  if (errors.is_ready()) note_errors({errors.buffer.data(), errors.finish()});
  if (output.is_ready()) output_.append(output.buffer.data(), output.finish());
}

std::optional<ExitStatus> ChildProcess::wait(Deadline deadline) {
  while (WaitForSingleObject(system_->child.get(), milliseconds_until(deadline)) != WAIT_OBJECT_0) {
    if (std::chrono::steady_clock::now() >= deadline) return std::nullopt;
  }
  DWORD code = 0;
  GetExitCodeProcess(system_->child.get(), &code);
  return ExitStatus{static_cast<int>(code), 0};
}

std::int64_t ChildProcess::id() const { return system_->id; }

}  // namespace yueqi::match

#include "protocol/c/conversation.h"

#include <algorithm>
#include <utility>

#include "protocol/c/yueqi.h"

namespace yueqi {
namespace {

#ifdef YUEQI_WITHOUT_THREADS
constexpr bool has_threads = false;
#else
constexpr bool has_threads = true;
#endif

// Takes the first line off `text`.
std::string_view take_line(std::string_view& text) {
  std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  if (line.ends_with('\r')) line.remove_suffix(1);
  return line;
}

std::size_t memory_of(std::string_view line) { return sizeof(std::string) + line.size(); }

}  // namespace

Conversation::Conversation(Listener listener)
    : listener_(std::move(listener)),
      session_(std::make_unique<Session>([this](std::string_view lines) { deliver(lines); })) {}

std::shared_ptr<Conversation> Conversation::start(Listener listener) {
  auto conversation = std::make_shared<Conversation>(std::move(listener));
  // The thread owns a share, since it outlives a close() by the listener.
  if constexpr (has_threads) conversation->thread_ = Thread([conversation] { conversation->serve(); });
  return conversation;
}

int Conversation::send(std::string_view text) {
  if (const int status = enqueue(text); status != YUEQI_OK) return status;
  if (!has_threads && !std::exchange(serving_, true)) {
    serve();
    serving_ = false;
  }
  return YUEQI_OK;
}

// All of the lines or none.
int Conversation::enqueue(std::string_view text) {
  const std::lock_guard lock(mutex_);
  if (closing_ || !session_) return YUEQI_ENDED;
  std::size_t bytes = waiting_bytes_;
  for (std::string_view rest = text; !rest.empty();) {
    bytes += memory_of(take_line(rest));
    if (bytes > most_waiting_bytes) return YUEQI_FULL;
  }
  const std::size_t count = waiting_.size();
  try {
    while (!text.empty()) waiting_.emplace_back(take_line(text));
  } catch (const std::bad_alloc&) {
    waiting_.resize(count);
    return YUEQI_FULL;
  }
  waiting_bytes_ = bytes;
  changed_.notify_all();
  return YUEQI_OK;
}

bool Conversation::close() {
  const bool by_listener = listening_thread_.load() == std::this_thread::get_id();
  if (by_listener) muted_ = true;
  {
    const std::lock_guard lock(mutex_);
    if (std::exchange(closing_, true)) return false;
    // Nobody would hear their replies, and the app may be about to exit.
    if (by_listener) waiting_.clear();
    if (session_) session_->abandon();
    changed_.notify_all();
  }
  by_listener ? thread_.detach() : thread_.join();
  return true;
}

void Conversation::serve() {
  std::unique_lock lock(mutex_);
  for (bool goes_on = true; goes_on;) {
    if (!has_threads && waiting_.empty()) return;
    changed_.wait(lock, [this] { return closing_ || !waiting_.empty(); });
    if (waiting_.empty()) break;
    const std::string line = std::move(waiting_.front());
    waiting_.pop_front();
    waiting_bytes_ -= memory_of(line);
    lock.unlock();
    goes_on = carry_out(line);
    lock.lock();
  }
  // A search that ends with the session still replies, and the listener may then want the lock.
  std::unique_ptr<Session> session = std::move(session_);
  waiting_.clear();
  lock.unlock();
  session.reset();
  listener_.on_end();
}

// False after `quit`.
bool Conversation::carry_out(std::string_view line) {
  try {
    return session_->handle(line);
  } catch (const std::bad_alloc&) {
    // There was not even the memory to report an error.
    return true;
  }
}

void Conversation::deliver(std::string_view lines) {
  while (!lines.empty() && !muted_) {
    const std::string line(take_line(lines));
    listening_thread_ = std::this_thread::get_id();
    listener_.on_line(line.c_str());
    listening_thread_ = std::thread::id();
  }
  // Without a thread to read on, this is the only moment at which a search can learn that it is to end.
  if (has_threads || !session_) return;
  for (const std::string& line : waiting_) {
    if (!session_->foresee(line)) break;
  }
}

}  // namespace yueqi

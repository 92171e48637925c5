#include "engine/base/thread.h"

#include <memory>
#include <system_error>
#include <tuple>

namespace yueqi {
namespace {

constexpr std::size_t thread_stack_bytes = std::size_t{4} << 20;

void* run_and_free(void* work) noexcept {
  (*std::unique_ptr<std::function<void()>>(static_cast<std::function<void()>*>(work)))();
  return nullptr;
}

}  // namespace

Thread::Thread(std::function<void()> work) {
  auto owned = std::make_unique<std::function<void()>>(std::move(work));
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, thread_stack_bytes);
  pthread_t handle{};
  const int error = pthread_create(&handle, &attributes, run_and_free, owned.get());
  pthread_attr_destroy(&attributes);
  if (error != 0) throw std::system_error(error, std::generic_category());
  std::ignore = owned.release();
  handle_ = handle;
}

Thread& Thread::operator=(Thread&& other) noexcept {
  join();
  handle_ = std::exchange(other.handle_, std::nullopt);
  return *this;
}

void Thread::join() {
  if (const auto handle = std::exchange(handle_, std::nullopt)) pthread_join(*handle, nullptr);
}

void Thread::detach() {
  if (const auto handle = std::exchange(handle_, std::nullopt)) pthread_detach(*handle);
}

}  // namespace yueqi

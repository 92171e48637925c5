// One engine for each instance of the module. binding.js is the other half.
#include <emscripten.h>

#include <cstring>

#include "protocol/c/conversation.h"
#include "protocol/c/yueqi.h"

// These run on the thread that loaded the module, in the order of the calls. The first frees its line.
extern "C" void yueqi_page_line(char* line);
extern "C" void yueqi_page_end();

namespace {

void hand_over(const char* line) {
  if (char* copy = strdup(line)) yueqi_page_line(copy);
}

}  // namespace

extern "C" EMSCRIPTEN_KEEPALIVE int yueqi_page_send(const char* line) try {
  static const auto conversation = yueqi::Conversation::start({hand_over, yueqi_page_end});
  return conversation->send(line);
} catch (const std::exception&) {
  return YUEQI_FULL;
}

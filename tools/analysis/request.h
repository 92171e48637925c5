// One line of JSON that asks `analyse` for something.
#pragma once

#include <string>
#include <string_view>

#include "tools/analysis/analyse.h"

namespace yueqi::terminal {

struct Request {
  std::string id;      // as JSON; empty if it has none
  std::string cancel;  // as JSON: the id of the request to end. Empty if this one is a question.
  Question question;
};

// `request.question` comes with the defaults. Throws Error, with the id filled in if it could be read.
void read_request(std::string_view line, Request& request);

}  // namespace yueqi::terminal

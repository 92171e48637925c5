#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include "engine/base/sentence.h"

namespace yueqi::terminal {

// A source for LineReader that decodes another one as a text file is decoded. Lines are passed on as they come, except
// that UTF-16, and text whose encoding has to be detected, is first read to its end. Copies share their state.
class DecodedInput {
 public:
  static constexpr std::uint64_t most_bytes_at_once = std::uint64_t{64} << 20;

  DecodedInput(std::function<std::string()> source, std::string encoding);

  std::string operator()() const;
  // Why the text was cut short, or where it is damaged. Ask only when the LineReader has ended.
  Sentence fault() const;
  // Likewise, if the encoding may have been mistaken.
  Sentence doubt() const;

 private:
  struct State;
  std::shared_ptr<State> state_;
};

}  // namespace yueqi::terminal

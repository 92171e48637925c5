// Where games start.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tools/match/config.h"

namespace yueqi::match {

// Every opening is legal, leaves the game undecided and is spelled as the referee spells it.
class Openings {
 public:
  virtual ~Openings() = default;

  // Depends on nothing but the configuration and the round, so that shards and resumed matches agree.
  virtual PositionText for_round(std::int64_t round) = 0;
  // Differs between sources that would give different openings.
  virtual std::string fingerprint() = 0;
  // None if they never run out.
  virtual std::optional<std::int64_t> count() const { return std::nullopt; }

  // What reading a file has to tell.
  Sentence summary;
  Sentences warnings;
};

// These throw Error; for a bad opening it names the line.
std::unique_ptr<Openings> make_openings(const MatchConfig& config);
std::unique_ptr<Openings> make_random_openings(const MatchConfig& config);
// From a file's bytes.
std::unique_ptr<Openings> parse_openings(std::string_view bytes, const MatchConfig& config);

}  // namespace yueqi::match

// One JSON object on one line. A search prints thousands a second, and they are too flat to need a document tree.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "engine/base/format.h"

namespace yueqi::vault {

class JsonLine {
 public:
  static constexpr int version = 1;

  // Empty text is null.
  JsonLine& text(std::string_view key, std::string_view value);
  JsonLine& texts(std::string_view key, std::span<const std::string> values);
  // To two decimals.
  JsonLine& percent(std::string_view key, std::optional<double> value);
  JsonLine& object(std::string_view key, const JsonLine& value) { return put(key, value.finish()); }
  // A whole number or a truth value.
  template <typename Value>
  JsonLine& plain(std::string_view key, Value value) {
    return put(key, formatted("{}", value));
  }

  std::string finish() const { return '{' + members_ + '}'; }

 private:
  JsonLine& put(std::string_view key, std::string_view json);

  std::string members_;
};

}  // namespace yueqi::vault

#include "tools/collection/json_line.h"

#include "tools/console/printable.h"

namespace yueqi::vault {
namespace {

std::string json_string(std::string_view text) {
  std::string json = "\"";
  for (const char letter : printable(text)) {
    if (letter == '"' || letter == '\\') json += '\\';
    json += letter;
  }
  return json + '"';
}

}  // namespace

JsonLine& JsonLine::text(std::string_view key, std::string_view value) {
  return put(key, value.empty() ? "null" : json_string(value));
}

JsonLine& JsonLine::texts(std::string_view key, std::span<const std::string> values) {
  std::string list;
  for (const std::string& value : values) (list += list.empty() ? "" : ",") += json_string(value);
  return put(key, '[' + list + ']');
}

JsonLine& JsonLine::percent(std::string_view key, std::optional<double> value) {
  return put(key, value ? formatted("{:.2f}", *value) : "null");
}

JsonLine& JsonLine::put(std::string_view key, std::string_view json) {
  if (!members_.empty()) members_ += ',';
  ((members_ += json_string(key)) += ':') += json;
  return *this;
}

}  // namespace yueqi::vault

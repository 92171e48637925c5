#include "tools/analysis/request.h"

#include <algorithm>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "protocol/api/options.h"
#include "tools/console/json.h"
#include "vault/notation/position_line.h"

namespace yueqi::terminal {
namespace {

bool is_id(const Json& value) { return value.is_string() || value.is_number(); }

// The id is taken as it passes, so that even a broken line is answered under it.
Json parse_request(std::string_view line, std::string& id) {
  using Event = Json::parse_event_t;
  // The library takes long over many keys or nested values, and no request has them.
  constexpr int most_parts = 64;
  int parts = 0;
  bool is_at_id = false;
  const auto watch = [&](int depth, Event event, const Json& value) {
    if (is_at_id && event == Event::value && is_id(value)) id = json_text(value);
    is_at_id = depth == 1 && event == Event::key && value == "id";
    parts += event == Event::key || event == Event::object_start || event == Event::array_start;
    if (parts > most_parts) fail("the request has more than the limit of {} fields and lists", most_parts);
    return true;
  };
  try {
    return Json::parse(line, watch);
  } catch (const Json::exception& error) {
    check_line_length(line);
    const auto* syntax = dynamic_cast<const Json::parse_error*>(&error);
    fail("the request is not JSON, from byte {}", syntax != nullptr ? syntax->byte : 0);
  }
}

std::int64_t number_in(const std::string& name, const Json& value, std::int64_t least, std::int64_t most) {
  // Some languages write 1000 as 1000.0 or 1e3.
  const double number = value.is_number() ? value.get<double>() : -1;
  if (number < static_cast<double>(least) || number > static_cast<double>(most) || number != std::floor(number))
    fail("{} must be a whole number from {} to {}", quote(name), least, most);
  return static_cast<std::int64_t>(number);
}

std::string text_in(const std::string& name, const Json& value) {
  if (!value.is_string()) fail("{} must be text", quote(name));
  return value.get<std::string>();
}

std::vector<std::string> texts_in(const std::string& name, const Json& value) {
  if (!value.is_array() || !std::all_of(value.begin(), value.end(), [](const Json& one) { return one.is_string(); }))
    fail("{} must be a list of texts", quote(name));
  return value.get<std::vector<std::string>>();
}

}  // namespace

void read_request(std::string_view line, Request& request) {
  const Json json = parse_request(line, request.id);
  Question& question = request.question;
  Limits limits{.multi_pv = question.limits.multi_pv, .search_moves = question.limits.search_moves};
  std::vector<std::string> moves;
  for (const auto& [name, value] : json.items()) {
    if (value.is_null()) continue;
    if (name == "id" || name == "cancel") {
      if (!is_id(value)) fail("{} must be text or a number", quote(name));
      if (name == "cancel") request.cancel = json_text(value);
    } else if (name == "fen") {
      question.position = vault::parse_position_line(text_in(name, value));
    } else if (name == "moves") {
      moves = texts_in(name, value);
    } else if (name == "variant") {
      question.variant = parse_variant(text_in(name, value));
    } else if (name == "nodes") {
      limits.nodes = number_in(name, value, 1, 1'000'000'000'000'000'000);
    } else if (name == "depth") {
      limits.depth = static_cast<int>(number_in(name, value, 1, 100));
    } else if (name == "movetime") {
      limits.move_time = Milliseconds(number_in(name, value, 1, INT32_MAX));
    } else if (name == "multipv") {
      limits.multi_pv = static_cast<int>(number_in(name, value, 1, 128));
    } else if (name == "elo") {
      question.elo = static_cast<int>(number_in(name, value, Options::lowest_elo, Options::highest_elo));
    } else if (name == "searchmoves") {
      limits.search_moves = texts_in(name, value);
    } else if (name == "explain") {
      if (!value.is_boolean()) fail("{} must be true or false", quote(name));
      question.explain = value.get<bool>();
    } else {
      fail("a request has no field {}", quote(name));
    }
  }
  if (json.contains("cancel") && request.cancel.empty()) fail("{} must be text or a number", quote("cancel"));
  question.position.moves.insert(question.position.moves.end(), moves.begin(), moves.end());
  if (!limits.is_bounded()) {
    limits.move_time = question.limits.move_time;
    limits.depth = question.limits.depth;
    limits.nodes = question.limits.nodes;
  }
  question.limits = std::move(limits);
}

}  // namespace yueqi::terminal

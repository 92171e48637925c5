#include "engine/base/sentence.h"

#include <exception>
#include <optional>

#include "engine/base/error.h"
#include "engine/base/sentence_parts.h"

namespace yueqi {
namespace {

// The sentence of the Error that is being handled, if `text` is its what().
std::optional<Sentence> handled_cause(const char* text) {
  const std::exception_ptr handled = std::current_exception();
  if (!handled) return std::nullopt;
  try {
    std::rethrow_exception(handled);
  } catch (const Error& error) {
    if (std::string_view(error.what()) == text) return sentence_of(error);
  } catch (...) {
    return std::nullopt;
  }
  return std::nullopt;
}

}  // namespace

Sentence::Sentence(std::string_view pattern, std::string_view key, std::initializer_list<Argument> arguments) {
  auto parts = std::make_shared<Parts>();
  parts->pattern = pattern;
  parts->key = key;
  for (const Argument& argument : arguments) {
    const auto keep = [&]<typename Value>(Value value) -> Parts::Value {
      if constexpr (std::is_same_v<Value, const char*>) {
        if (const auto cause = handled_cause(value)) return *cause;
        return std::string(value);
      } else if constexpr (std::is_same_v<Value, fmt::string_view>) {
        return std::string(value.data(), value.size());
      } else {
        return argument.value_;
      }
    };
    parts->values.push_back(argument.sentence_ != nullptr ? *argument.sentence_
                                                          : fmt::visit_format_arg(keep, argument.value_));
  }
  parts->english = parts->filled(pattern, [](const Sentence& inner) { return inner.english(); });
  parts_ = std::move(parts);
}

const std::string& Sentence::english() const {
  static const std::string nothing;
  return parts_ ? parts_->english : nothing;
}

Sentence looked_up(std::string_view text) { return {"{}", text, {text}}; }

Sentence untranslated(std::string_view text) { return {"{}", "{}", {text}}; }

Sentence sentence_of(const std::exception& error) {
  const auto* ours = dynamic_cast<const Error*>(&error);
  return ours != nullptr && !ours->cause_.empty() ? ours->cause_ : untranslated(error.what());
}

void throw_error(std::string_view pattern, std::initializer_list<Sentence::Argument> arguments) {
  throw Error(Sentence(pattern, pattern, arguments));
}

}  // namespace yueqi

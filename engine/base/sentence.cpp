#include "engine/base/sentence.h"

#include "engine/base/error.h"
#include "engine/base/sentence_parts.h"

namespace yueqi {

Sentence::Sentence(std::string_view pattern, std::string_view key, std::initializer_list<Argument> arguments) {
  auto parts = std::make_shared<Parts>();
  parts->pattern = pattern;
  parts->key = key;
  for (const Argument& argument : arguments) {
    const auto keep = [&]<typename Value>(Value value) -> Parts::Value {
      if constexpr (std::is_same_v<Value, const char*>) {
        return std::string(value);
      } else if constexpr (std::is_same_v<Value, fmt::string_view>) {
        return std::string(value.data(), value.size());
      } else {
        return argument.value_;
      }
    };
    parts->values.push_back(argument.sentence_ ? *argument.sentence_ : fmt::visit_format_arg(keep, argument.value_));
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
  return ours != nullptr ? ours->cause_ : untranslated(error.what());
}

void throw_error(std::string_view pattern, std::initializer_list<Sentence::Argument> arguments) {
  throw Error(Sentence(pattern, pattern, arguments));
}

}  // namespace yueqi

// The translations, which the build copies from the .po files in engine/base/catalogues.
#pragma once

#include <span>

#include "engine/base/sentence.h"

namespace yueqi {

struct Translation {
  const char* english;
  const char* text;
};

// Empty for English.
std::span<const Translation> catalogue(Language language);

}  // namespace yueqi

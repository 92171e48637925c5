// What a review adds to a record, and taking it out again.
#pragma once

#include <string_view>

#include "tools/review/review.h"

namespace yueqi::review {

Sentence verdict_on(Mark mark, std::string_view better, std::string_view score);

// In a comment, it says that the record had the verdict's NAG before the review.
constexpr std::string_view own_nag_command = "[%nag own]";

// Takes out the scores, verdicts, NAGs and better lines of an earlier review, in any language and notation.
void remove_earlier_review(vault::Record& record);

}  // namespace yueqi::review

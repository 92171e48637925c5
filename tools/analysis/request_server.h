// `analyse --json` as a site's back end.
#pragma once

#include <iosfwd>
#include <string>

#include "tools/analysis/analyse.h"

namespace yueqi::terminal {

// Answers `first` and all later lines, each as soon as it is ready. A bad one gets a row with its error. Throws Error
// only if the answers cannot be written.
void serve_requests(Analyser& analyser, LineReader& lines, const std::string& first, int number, std::ostream& out);

}  // namespace yueqi::terminal

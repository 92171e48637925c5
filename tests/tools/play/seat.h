#pragma once

#include <sstream>
#include <string>

#include "tests/support/errors.h"
#include "tests/support/places.h"
#include "tests/tools/console/text_source.h"
#include "tools/play/play.h"
#include "vault/records/write.h"

namespace yueqi::testing {

// One user, with a history of their own.
struct Seat {
  // A whole run of `yueqi play`. Returns what it printed, or else its error.
  std::string run(const std::string& script, play::PlayOptions options = {}) {
    options.local.search.depth = 1;
    options.local.seed = 1;
    out.str("");
    terminal::LineReader lines(text_source(script));
    const std::string error = error_of([&] { run_play(options, session, {lines}); });
    return error == "no error" ? out.str() : error;
  }

  vault::Record saved(std::string_view name) const { return session.history().load(name).record; }

  ScratchFolder folder;
  std::ostringstream out;
  play::GameSession session{play::History(folder / "games"), {}, vault::Notation::iccs, out};
};

}  // namespace yueqi::testing

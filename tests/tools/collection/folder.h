#pragma once

#include <doctest/doctest.h>

#include "engine/base/files.h"
#include "tests/support/errors.h"
#include "tests/support/places.h"
#include "tests/support/run.h"

namespace yueqi::testing {

// A folder with g/a.pgn and g/b.pgn, in which commands run.
class Collection {
 public:
  Collection() {
    std::filesystem::create_directory(folder_ / "g");
    put("g/a.pgn", "[Red \"a\"]\n1. h2e2 h9g7 1-0\n");
    put("g/b.pgn", "[Red \"b\"]\n1. c3c4 0-1\n");
  }

  std::filesystem::path path(std::string_view name) const { return folder_ / name; }
  void put(std::string_view name, std::string_view bytes) const { write_file_atomically(path(name), bytes); }
  std::string get(std::string_view name) const { return read_file(path(name), 1 << 20); }

  Ran run(const std::vector<std::string>& arguments, std::string_view input = "") const {
    match::Command command = engine_command(arguments);
    command.folder = path_text(folder_.path());
    return run_to_end(command, input);
  }

  // The last argument is a file that must stay as it is.
  void check_refused(const std::vector<std::string>& arguments, std::string_view cause) const {
    const std::string before = get(arguments.back());
    const Ran ran = run(arguments);
    INFO(ran.errors);
    CHECK(ran.code == 1);
    CHECK(contains(ran.errors, cause));
    CHECK(get(arguments.back()) == before);
  }

 private:
  ScratchFolder folder_;
};

}  // namespace yueqi::testing

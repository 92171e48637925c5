#!/bin/sh
# Runs clang-format on all code, and clang-tidy on all that this system builds.
set -eu
cd "$(dirname "$0")/../.."
tools/scripts/install-packages.sh clang clang-format clang-tidy git
git ls-files -z '*.cpp' '*.h' | xargs -0 clang-format --dry-run --Werror
# clang-tidy needs compile commands without GCC's own flags.
cmake -S . -B build-lint -DCMAKE_CXX_COMPILER=clang++ >/dev/null
git ls-files -z '*.cpp' ':!*_windows.cpp' |
  xargs -0 -n 1 -P "$(getconf _NPROCESSORS_ONLN)" clang-tidy -p build-lint --quiet --extra-arg=-fno-caret-diagnostics
echo "clang-format and clang-tidy found nothing"

#!/bin/sh
# Runs clang-format on all code, and clang-tidy on all that this system builds. Needs the folder build to be configured.
set -eu
cd "$(dirname "$0")/../.."
git ls-files -z '*.cpp' '*.h' | xargs -0 clang-format --dry-run --Werror
git ls-files -z '*.cpp' ':!*_windows.cpp' |
  xargs -0 -n 4 -P "$(getconf _NPROCESSORS_ONLN)" clang-tidy -p build --quiet \
    --extra-arg=-Wno-unknown-warning-option --extra-arg=-fconstexpr-steps=100000000 --extra-arg=-fno-caret-diagnostics
echo "clang-format and clang-tidy found nothing"

#!/bin/sh
# Runs clang-format on all code, and clang-tidy on all that this system builds, one unity unit at a time.
#   lint.sh [PATTERN]   clang-tidy takes only the units whose path matches
set -eu
cd "$(dirname "$0")/../.."
tools/scripts/install-packages.sh clang clang-format clang-tidy git
git ls-files -z '*.cpp' '*.h' | xargs -0 clang-format --dry-run --Werror
# clang-tidy needs compile commands without GCC's own flags.
tools/scripts/configure.sh build-lint -DCMAKE_CXX_COMPILER=clang++ >/dev/null
cmake --build build-lint --target yueqi_catalogues >/dev/null

# A unit only includes its sources, so a wrong header filter would hide every finding and pass.
mkdir -p build-lint/engine
echo 'int* planted = 0;' >build-lint/engine/planted.cpp
echo "#include \"$PWD/build-lint/engine/planted.cpp\"" >build-lint/planted.cxx
clang-tidy --quiet build-lint/planted.cxx -- 2>&1 | grep -q 'planted.cpp:1:.*modernize-use-nullptr' ||
  { echo "clang-tidy misses a fault in an included source" >&2 && exit 1; }

sed -n 's/^ *"file": "\(.*\)",\{0,1\}$/\1/p' build-lint/compile_commands.json | grep -v -e /embedded_ -e /_deps/ |
  grep -E "${1:-.}" >build-lint/units.txt
tr '\n' '\0' <build-lint/units.txt |
  xargs -0 -n 1 -P "$(getconf _NPROCESSORS_ONLN)" clang-tidy -p build-lint --quiet --extra-arg=-fno-caret-diagnostics
echo "clang-format and clang-tidy found nothing"

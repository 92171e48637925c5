#!/bin/sh
# Runs clang-format on all code, and clang-tidy on all that this system builds, one unity unit at a time.
#   lint.sh [PATTERN]   clang-tidy takes only the units whose path matches
#   lint.sh --install   only installs the two
set -eu
cd "$(dirname "$0")/../.."
tools/scripts/install-packages.sh clang clang-format git libc++-19-dev
# From version 22 clang-tidy leaves the libraries' headers alone, which halves its time.
tools/scripts/install-packages.sh clang-tidy-22 || tools/scripts/install-packages.sh clang-tidy
[ "${1:-}" != --install ] || exit 0
tidy=$(command -v clang-tidy-22 || echo clang-tidy)
git ls-files -z '*.cpp' '*.h' | xargs -0 clang-format --dry-run --Werror
# clang-tidy needs compile commands without GCC's own flags.
tools/scripts/configure.sh build-lint -DCMAKE_CXX_COMPILER=clang++ >/dev/null
cmake --build build-lint --target yueqi_catalogues >/dev/null
# It reads libc++'s headers, as on macOS, so whatever only GCC's library has is an error here.
libcxx=-stdlib++-isystem/usr/lib/llvm-19/include/c++/v1
# Every unit shares one parse of the standard headers. Its flags differ only in how code would be generated.
"clang++${tidy##*clang-tidy}" -std=c++20 $libcxx -fpch-instantiate-templates \
  -x c++-header build-lint/standard_headers.h -o build-lint/standard_headers.pch
pattern=${1:-.}
set -- "$tidy" --quiet --extra-arg=-fno-caret-diagnostics --extra-arg=-Xclang --extra-arg=-fno-validate-pch \
  --extra-arg=$libcxx --extra-arg=-include-pch --extra-arg="$PWD/build-lint/standard_headers.pch"

# A unit only includes its sources, so a wrong header filter would hide every finding and pass.
mkdir -p build-lint/engine
echo 'int* planted = 0;' >build-lint/engine/planted.cpp
echo "#include \"$PWD/build-lint/engine/planted.cpp\"" >build-lint/planted.cxx
"$@" build-lint/planted.cxx -- -std=c++20 2>&1 | grep -q 'planted.cpp:1:.*modernize-use-nullptr' ||
  { echo "clang-tidy misses a fault in an included source" >&2 && exit 1; }

sed -n 's/^ *"file": "\(.*\)",\{0,1\}$/\1/p' build-lint/compile_commands.json | grep -v -e /embedded_ -e /_deps/ |
  grep -E "$pattern" >build-lint/units.txt ||
  { printf 'no unit in build-lint/compile_commands.json has a path that matches %s\n' "$pattern" >&2 && exit 1; }
tr '\n' '\0' <build-lint/units.txt |
  xargs -0 -n 1 -P "$(getconf _NPROCESSORS_ONLN)" "$@" -p build-lint
echo "clang-format and clang-tidy found nothing"

#!/bin/sh
# Builds the fuzz targets with clang under the address and undefined-behaviour sanitizers, and runs them in turn.
#   fuzz.sh [SECONDS [TARGET...]]   by default 120 seconds for each of them
# Corpora grow in build-fuzz/corpus. An input that breaks a target is written to tests/fuzz/inputs/TARGET, where the
# tests replay it.
set -eu
cd "$(dirname "$0")/../.."
seconds=${1:-120}
[ $# = 0 ] || shift
tools/scripts/install-packages.sh clang libclang-rt-dev
tools/scripts/configure.sh build-fuzz -DCMAKE_CXX_COMPILER=clang++ -DYUEQI_SANITIZE=address,undefined,fuzzer-no-link >/dev/null
cmake --build build-fuzz --target yueqi-fuzz --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}"

# shellcheck disable=SC2046 # one word per target
[ $# != 0 ] || set -- $(build-fuzz/yueqi-fuzz)
status=0
for target; do
  corpus=build-fuzz/corpus/$target
  mkdir -p "$corpus"
  words=
  [ ! -f "tests/fuzz/words/${target%_line}.txt" ] || words=-dict=tests/fuzz/words/${target%_line}.txt
  # shellcheck disable=SC2086 # no word if there is no dictionary
  if YUEQI_FUZZ=$target build-fuzz/yueqi-fuzz -max_total_time="$seconds" -timeout=20 -rss_limit_mb=2048 $words \
    -artifact_prefix="tests/fuzz/inputs/$target/" "$corpus" "tests/fuzz/inputs/$target" >"$corpus.log" 2>&1; then
    echo "$target: $(grep '^Done' "$corpus.log")"
  else
    echo "$target: FAILED, see $corpus.log"
    status=1
  fi
done
exit $status

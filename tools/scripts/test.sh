#!/bin/sh
# Sets up, builds everything with warnings as errors, and runs the tests.
#   test.sh [FOLDER [CMAKE_OPTION...]]   FOLDER is the build folder, by default build
# With YUEQI_DATA naming the folder of public data (see docs/development.md) the conformance tests run too.
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd)
folder=${1:-$root/build}
[ $# = 0 ] || shift
cores=$(getconf _NPROCESSORS_ONLN)
"$root/tools/scripts/install-packages.sh" parallel xz-utils pkgconf python3
"$root/tools/scripts/configure.sh" "$folder" -DYUEQI_WERROR=ON "$@"
cmake --build "$folder" --parallel "$cores"
ctest --test-dir "$folder" --parallel "$cores" --output-on-failure --no-tests=error

#!/bin/sh
# Sets up and builds the engine, then runs it with the given arguments.
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd)
"$root/tools/scripts/install-packages.sh"
[ -f "$root/build/cmake_install.cmake" ] || "$root/tools/scripts/configure.sh" "$root/build" </dev/null >&2
cmake --build "$root/build" --target yueqi --parallel "$(getconf _NPROCESSORS_ONLN)" </dev/null >&2
exec "$root/build/yueqi" "$@"

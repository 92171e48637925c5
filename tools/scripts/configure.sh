#!/bin/sh
# Installs what a build needs and configures a build folder, for Ninja where there is one.
#   configure.sh FOLDER [CMAKE_OPTION...]
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd)
folder=$1
shift
"$root/tools/scripts/install-packages.sh"
# CMake reads this for a new folder only, so an older one keeps its generator.
if [ -z "${CMAKE_GENERATOR:-}" ] && command -v ninja >/dev/null; then
  export CMAKE_GENERATOR=Ninja
fi
exec cmake -S "$root" -B "$folder" "$@"

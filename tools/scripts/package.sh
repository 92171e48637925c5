#!/bin/sh
# Sets up, builds and packages Yueqi for one system.
#   package.sh [linux|windows|aarch64] [CMAKE_OPTION...]
# linux gives a .tar.gz and a .deb in build, windows gives yueqi.exe and a .zip in build-windows, and aarch64 gives a
# .tar.gz in build-aarch64.
set -eu
cd "$(dirname "$0")/../.."
system=${1:-linux}
[ $# = 0 ] || shift
case $system in
  linux) packages="dpkg-dev file" ;;
  windows) packages=g++-mingw-w64-x86-64-posix ;;
  aarch64) packages=g++-aarch64-linux-gnu ;;
  *) echo "package.sh: the system is linux, windows or aarch64, not '$system'" >&2 && exit 2 ;;
esac
folder=build
if [ "$system" != linux ]; then
  folder=build-$system
  tools/scripts/cross-libraries.sh "$system"
  set -- -DCMAKE_TOOLCHAIN_FILE="$PWD/tools/cmake/$system-toolchain.cmake" -DYUEQI_TESTS=OFF "$@"
fi

# shellcheck disable=SC2086 # one word per package
tools/scripts/install-packages.sh $packages
tools/scripts/configure.sh "$folder" "$@"
cmake --build "$folder" --target yueqi yueqi-train --parallel "$(getconf _NPROCESSORS_ONLN)"
cpack --config "$folder/CPackConfig.cmake"

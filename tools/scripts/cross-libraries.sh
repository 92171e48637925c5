#!/bin/sh
# Compiles the libraries of compiled-libraries.cmake for a cross build, from Debian's source packages in place of the
# releases that CMake would fetch. They go into the user's cache, where a cross build looks, and are made only once.
#   cross-libraries.sh windows|aarch64|macos|engine
# `engine` only unpacks zstd, the one that the engine alone needs, and prints its folder.
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd)
system=${1:-}
case $system in
  windows) compiler=g++-mingw-w64-x86-64-posix platform=windows-x86_64 ;;
  aarch64) compiler=g++-aarch64-linux-gnu platform=linux-aarch64 ;;
  macos) compiler= platform=darwin-arm64 ;; # zig must be on the path
  engine) compiler= platform= ;;
  *) echo "cross-libraries.sh: the system is windows, aarch64, macos or engine, not '$system'" >&2 && exit 2 ;;
esac
cache=${XDG_CACHE_HOME:-$HOME/.cache}/yueqi
sources=$cache/sources
prefix=$cache/$platform
recipe=$(cat "$root/tools/cmake/compiled-libraries.cmake" "$root/tools/cmake/notices.cmake" "$0" | cksum)
[ "$(cat "$prefix/recipe" 2>/dev/null)" != "$recipe" ] || exit 0

"$root/tools/scripts/install-packages.sh" dpkg-dev ${compiler:+"$compiler"} ${platform:+tcl}
mkdir -p "$sources"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# apt, with source lists of its own that name the system's Debian release, so that nothing of the system's changes.
source_apt() {
  apt-get -qq -o Dir::Etc::SourceList="$work/sources.list" -o Dir::Etc::SourceParts=- -o Dir::State::Lists="$work/lists" \
    -o Dir::Cache="$work/apt" -o APT::Sandbox::User="$(id -un)" "$@" >&2
}

# fetch NAME DEBIAN_SOURCE_PACKAGE
fetch() {
  [ ! -d "$sources/$1" ] || return 0
  if [ ! -d "$work/lists" ]; then
    mkdir -p "$work/lists/partial" "$work/apt"
    # shellcheck disable=SC2016 # apt fills these in
    apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) main' 'Origin: Debian' 'Component: main' |
      grep -v -e '-security ' -e '-backports ' | sort -u >"$work/sources.list"
    [ -s "$work/sources.list" ] || { echo "cross-libraries.sh: apt knows no Debian archive; run apt-get update" >&2 && exit 1; }
    source_apt update
  fi
  (mkdir "$work/$1" && cd "$work/$1" && source_apt source --download-only --only-source "$2" && dpkg-source -x ./*.dsc tree >/dev/null)
  # SQLite's release is one file, which its sources are joined into.
  [ "$1" != sqlite3 ] || (cd "$work/$1/tree" && ./configure --disable-tcl --disable-readline && make sqlite3.c) >/dev/null
  mv "$work/$1/tree" "$sources/$1"
}

fetch zstd libzstd
[ "$system" != engine ] || { echo "$sources/zstd" && exit 0; }
fetch utf8proc utf8proc
fetch sqlite3 sqlite3
fetch SQLiteCpp sqlitecpp
fetch pugixml pugixml
fetch uchardet uchardet

mkdir "$work/project"
cat >"$work/project/CMakeLists.txt" <<'END'
cmake_minimum_required(VERSION 3.20)
project(libraries LANGUAGES CXX)
include(FetchContent)
find_package(Threads REQUIRED)
file(GLOB names RELATIVE ${SOURCES} ${SOURCES}/*)
foreach(name IN LISTS names)
  string(TOUPPER ${name} upper)
  set(FETCHCONTENT_SOURCE_DIR_${upper} ${SOURCES}/${name} CACHE PATH "")
endforeach()
set(YUEQI_DOC_FOLDER .)
include(${ROOT}/tools/cmake/notices.cmake)
include(${ROOT}/tools/cmake/compiled-libraries.cmake)
foreach(library IN LISTS from_source)
  set_target_properties(${library} PROPERTIES EXCLUDE_FROM_ALL OFF)
  get_target_property(headers ${library} YUEQI_HEADER_FOLDER)
  install(TARGETS ${library} ARCHIVE DESTINATION lib PUBLIC_HEADER DESTINATION ${headers})
endforeach()
END
cmake -S "$work/project" -B "$work/build" -DCMAKE_TOOLCHAIN_FILE="$root/tools/cmake/$system-toolchain.cmake" -DROOT="$root" \
  -DSOURCES="$sources" -DCMAKE_INSTALL_PREFIX="$prefix" -DCMAKE_BUILD_TYPE=Release \
  -DCMAKE_C_FLAGS_RELEASE="-O2 -DNDEBUG" -DCMAKE_CXX_FLAGS_RELEASE="-O2 -DNDEBUG" >/dev/null
cmake --build "$work/build" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}" >&2
cmake --install "$work/build" >/dev/null
echo "$recipe" >"$prefix/recipe"

#!/bin/sh
# Prints the folder that holds a compiler which Debian lacks, or has too old: the one on the path if it will do, else
# conda-forge's, which micromamba installs in the user's cache the first time.
#   find-compiler.sh emscripten|binaryen|zig
set -eu
case ${1:-} in
  emscripten) program=emcc ask=-dumpversion oldest=4.0 pinned=4.0.9 ;;
  binaryen) program=wasm-opt ask=--version oldest=121 pinned=121 ;;
  zig) program=zig ask=version oldest=0.15 pinned=0.15.2 ;;
  *) echo "find-compiler.sh: the compiler is emscripten, binaryen or zig, not '${1:-}'" >&2 && exit 2 ;;
esac

version() { $program $ask | grep -o '[0-9][0-9.]*' | head -n 1; }
if found=$(command -v $program) && printf '%s\n' $oldest "$(version)" | sort -C -t . -k 1,1n -k 2,2n; then
  dirname "$found"
  exit
fi
prefix=${XDG_CACHE_HOME:-$HOME/.cache}/yueqi/$1-$pinned
if [ ! -f "$prefix/installed" ]; then
  command -v micromamba >/dev/null || {
    echo "This needs $1 $oldest or later on the path, or else micromamba to install it from conda-forge." >&2 && exit 1
  }
  echo "Installing $1 $pinned from conda-forge in $prefix" >&2
  rm -rf "$prefix"
  micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$1=$pinned" </dev/null >&2
  touch "$prefix/installed"
fi
echo "$prefix/bin"

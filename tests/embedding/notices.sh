#!/bin/sh
# Checks the libraries' notices: those that a build installs, and those of a build from the libraries' sources, which is
# how the packages for other systems get them.
#   notices.sh BUILD_FOLDER CMAKE
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd)
cmake=$2
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

fail() { echo "notices.sh: $*" >&2 && exit 1; }
# says FILE TEXT
says() { grep -qF "$2" "$1" || fail "$1 does not say: $2"; }
has_no_gpl_text() { ! grep -q 'GNU GENERAL PUBLIC LICENSE' "$1" || fail "$1 has the text of the GPL"; }

# check_folder LICENCES
check_folder() {
  says "$1/zstd.txt" 'Licence: BSD-3-Clause'
  says "$1/zstd.txt" 'Redistribution and use in source and binary forms'
  has_no_gpl_text "$1/zstd.txt"
  says "$1/SQLiteCpp.txt" 'Permission is hereby granted'
  says "$1/uchardet.txt" 'source code is available at https://gitlab.freedesktop.org/uchardet/uchardet'
  says "$1/uchardet.txt" 'MOZILLA PUBLIC LICENSE'
}

# Only Debian is known to keep the licence of an installed library.
if [ -f /etc/debian_version ]; then
  "$cmake" --install "$1" --component licences --prefix "$scratch/installed" >/dev/null
  installed=$scratch/installed/share/doc/yueqi/licences
  check_folder "$installed"
  for name in $(sed -n 's/^ *yueqi_\(compiled_library\|dependency\)(\([^ ]*\) .*/\2/p' "$root"/tools/cmake/*.cmake); do
    [ "$name" = doctest ] || [ "$(wc -l <"$installed/$name.txt")" -gt 10 ] || fail "$name has no licence text"
  done
fi

# release NAME FILE [TEXT]: adds a file to a stand-in for a library's release.
release() {
  mkdir -p "$(dirname "$scratch/$1/$2")"
  echo "${3:-}" >"$scratch/$1/$2"
}
release zstd lib/common/debug.c
release zstd COPYING 'GNU GENERAL PUBLIC LICENSE'
release zstd LICENSE 'Redistribution and use in source and binary forms'
release SQLiteCpp src/Database.cpp
release SQLiteCpp LICENSE.txt 'Permission is hereby granted'
release uchardet src/uchardet.cpp
release uchardet COPYING 'MOZILLA PUBLIC LICENSE'
"$cmake" -S "$root" -B "$scratch/build" -DYUEQI_TESTS=OFF -DFETCHCONTENT_SOURCE_DIR_ZSTD="$scratch/zstd" \
  -DFETCHCONTENT_SOURCE_DIR_SQLITECPP="$scratch/SQLiteCpp" -DFETCHCONTENT_SOURCE_DIR_UCHARDET="$scratch/uchardet" >/dev/null
"$cmake" --install "$scratch/build" --component licences --prefix "$scratch/from-source" >/dev/null
check_folder "$scratch/from-source/share/doc/yueqi/licences"

#!/bin/sh
# Installs the Debian packages that a build needs, and any named as arguments, if they are missing. Without apt-get it
# does nothing: bring a C++20 compiler and CMake, and CMake fetches the libraries.
set -eu
command -v apt-get >/dev/null || exit 0

missing=
for package in g++ make cmake libcli11-dev libfmt-dev nlohmann-json3-dev libutfcpp-dev libasio-dev doctest-dev libzstd-dev \
  ninja-build libutf8proc-dev libsqlite3-dev libsqlitecpp-dev libpugixml-dev libuchardet-dev libfccp-dev gettext "$@"; do
  dpkg-query -W -f='${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || missing="$missing $package"
done
[ -n "$missing" ] || exit 0

echo "Installing:$missing" >&2
as_root=
[ "$(id -u)" = 0 ] || as_root=sudo
$as_root apt-get update -qq </dev/null >&2
# shellcheck disable=SC2086 # one word per package
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing </dev/null >&2

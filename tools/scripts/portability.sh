#!/bin/sh
# Checks that the packages work and that every build gives the bench signature. Run test.sh first.
#   portability.sh [CHECK...]   by default all of: packages linux windows aarch64 macos wasm android
set -eu
cd "$(dirname "$0")/../.."
[ $# != 0 ] || set -- packages linux windows aarch64 macos wasm android
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

signature() { "$@" bench | tr -d '\r' | sed -n 's/ nodes .* nps$//p'; }
expected=$(cat tests/bench-signature.txt)

# check_signature LABEL COMMAND...
check_signature() {
  label=$1
  shift
  found=$(signature "$@")
  echo "$label: $found nodes"
  [ -n "$found" ] && [ "$found" = "$expected" ] || { echo "the signature should be $expected" >&2 && exit 1; }
}

# check_tests COMMAND NAME...: runs the test files NAME_test.cpp against the engine that COMMAND starts.
check_tests() {
  command=$1
  shift
  for name; do
    git ls-files --error-unmatch "tests/*/${name}_test.cpp" >/dev/null
    YUEQI_GAMES=$scratch YUEQI_ENGINE=$command build/yueqi-tests --source-file="*/${name}_test.cpp"
  done
}

# check_archives COMMAND...: unpacks and runs the Linux packages that COMMAND makes.
check_archives() {
  tools/scripts/install-packages.sh dpkg-dev file qemu-user
  rm -rf build/yueqi-*.tar.gz build/yueqi_*.deb "$scratch/linux"
  "$@"
  mkdir "$scratch/linux"
  tar -xzf build/yueqi-*.tar.gz -C "$scratch/linux"
  dpkg-deb -x build/yueqi_*.deb "$scratch/linux/deb"
  (
    cd "$scratch/linux"
    check_signature ".deb" deb/usr/bin/yueqi
    check_signature ".tar.gz" yueqi-*/bin/yueqi
    check_signature "portable code" env YUEQI_PORTABLE=1 yueqi-*/bin/yueqi
    for instructions in avx2 avx512; do
      check_signature "at most $instructions" env YUEQI_INSTRUCTIONS=$instructions yueqi-*/bin/yueqi
    done
    # The first x86-64 processor: SSE2 and nothing later.
    [ "$(uname -m)" != x86_64 ] || check_signature "an Opteron of 2003" qemu-x86_64 -cpu Opteron_G1 yueqi-*/bin/yueqi
  )
}

# Packs the build that the tests ran, which takes far less time than the real packages.
check_packages() {
  tools/scripts/install-packages.sh dpkg-dev
  tools/scripts/configure.sh build
  cmake --build build --target yueqi yueqi-train libyueqi
  cmake --install build --prefix "$scratch/installed" >/dev/null
  check_signature "cmake --install" "$scratch/installed/bin/yueqi"
  check_archives cpack --config build/CPackConfig.cmake
}

check_linux() {
  check_archives tools/scripts/package.sh linux -DYUEQI_WERROR=ON
  check_tests build-linux/yueqi clients contract checkers_session command_line
  tests/embedding/installed.sh "$PWD/build-linux" cmake
}

check_windows() {
  tools/scripts/install-packages.sh wine wine64
  tools/scripts/package.sh windows -DYUEQI_WERROR=ON
  # Wine finds files with Chinese names only in a UTF-8 locale.
  export WINEPREFIX="$PWD/build-windows/wine" WINEDEBUG=-all WINEDLLOVERRIDES=mscoree,mshtml= LC_ALL=C.UTF-8
  mkdir -p "$WINEPREFIX"
  wineserver --persistent=30 || true
  wineboot --init >/dev/null 2>&1
  engine=build-windows/yueqi.exe
  check_signature "Windows" wine $engine
  check_signature "Windows, portable code" env YUEQI_PORTABLE=1 wine $engine
  check_tests "wine $engine" clients contract checkers_session command_line
  wine $engine match --engine cmd=$engine --engine cmd=$engine proto=ucci --each readytimeout=120 --nodes 300 --games 4 \
    --concurrency 2 --json "$scratch/match.json" --pgn "$scratch/match.pgn"
  grep -q '"rules": 4' "$scratch/match.json"
  wineserver --kill || true
}

check_aarch64() {
  tools/scripts/install-packages.sh qemu-user
  tools/scripts/package.sh aarch64 -DYUEQI_WERROR=ON
  check_signature aarch64 qemu-aarch64 -L /usr/aarch64-linux-gnu build-aarch64/yueqi
}

# Nothing here can run it, so this checks only that it links, against libraries that every Mac has.
check_macos() {
  tools/scripts/install-packages.sh file llvm
  tools/scripts/package.sh macos -DYUEQI_WERROR=ON
  file build-macos/yueqi | grep 'Mach-O 64-bit arm64 executable'
  llvm-objdump --macho --dylibs-used build-macos/yueqi | sed 1d >"$scratch/dylibs"
  grep -q libSystem "$scratch/dylibs"
  ! grep -vE '/usr/lib/lib(System\.B|iconv\.2)\.dylib' "$scratch/dylibs" || { echo "yueqi needs another library" >&2 && exit 1; }
}

check_wasm() {
  command -v node >/dev/null || tools/scripts/install-packages.sh nodejs npm
  command -v chromium >/dev/null || tools/scripts/install-packages.sh chromium
  tools/scripts/package.sh wasm -DYUEQI_WERROR=ON
  for test in tests/embedding/*_test.js; do node "$test"; done
}

check_android() {
  tools/scripts/install-packages.sh qemu-user binutils
  tools/scripts/package.sh android -DYUEQI_WERROR=ON
  tar -xzf build-android/yueqi-"$(sed -n 's/^CMAKE_PROJECT_VERSION:.*=//p' build-android/CMakeCache.txt)"-*.tar.gz -C "$scratch"
  engine=$(echo "$scratch"/yueqi-*-android-*/jniLibs/arm64-v8a/libyueqi.so)
  readelf --program-headers --dynamic --wide "$engine" >"$scratch/elf"
  ! grep -E 'INTERP|NEEDED' "$scratch/elf" || { echo "libyueqi.so is not static" >&2 && exit 1; }
  # Newer phones have pages of 16 KiB.
  ! grep -E 'LOAD.* 0x[12]000$' "$scratch/elf" || { echo "libyueqi.so needs small pages" >&2 && exit 1; }
  check_signature Android qemu-aarch64 "$engine"
  check_tests "qemu-aarch64 $engine" contract checkers_session
}

for check; do
  case $check in
    packages | linux | windows | aarch64 | macos | wasm | android) "check_$check" ;;
    *) echo "portability.sh: there is no check '$check'" >&2 && exit 2 ;;
  esac
done

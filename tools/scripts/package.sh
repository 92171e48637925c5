#!/bin/sh
# Sets up, builds and packages Yueqi for one system.
#   package.sh [linux|windows|aarch64|macos|wasm|android] [CMAKE_OPTION...]
# linux gives a .tar.gz and a .deb in build, windows gives yueqi.exe and a .zip in build-windows, and aarch64 and macos
# give a .tar.gz in build-aarch64 and build-macos. Of the engine alone, wasm gives an npm package in build-wasm, and
# android gives the executable libyueqi.so and a .tar.gz in build-android.
set -eu
cd "$(dirname "$0")/../.."
system=${1:-linux}
[ $# = 0 ] || shift
cores=${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}
toolchain=-DCMAKE_TOOLCHAIN_FILE=$PWD/tools/cmake/$system-toolchain.cmake

# build FOLDER TARGETS [CMAKE_OPTION...]
build() {
  folder=$1
  targets=$2
  shift 2
  tools/scripts/configure.sh "$folder" "$@"
  # shellcheck disable=SC2086 # one word per target
  cmake --build "$folder" --target $targets --parallel "$cores"
}

# build_engine FOLDER TARGET [CMAKE_OPTION...]
build_engine() {
  # Without Debian's source package, CMake fetches the release.
  if command -v apt-get >/dev/null; then
    zstd=$(tools/scripts/cross-libraries.sh engine)
    set -- "$@" -DFETCHCONTENT_SOURCE_DIR_ZSTD="$zstd"
  fi
  build "$@" "$toolchain"
}

case $system in
  linux)
    # A profile makes clang's search faster, and does nothing for GCC's.
    tools/scripts/install-packages.sh dpkg-dev file clang libclang-rt-dev llvm
    set -- -DCMAKE_CXX_COMPILER=clang++ -DYUEQI_TESTS=OFF "$@"
    build build-linux yueqi -DYUEQI_PROFILE=generate "$@"
    profile=$PWD/build-linux/bench
    LLVM_PROFILE_FILE=$profile-vector.profraw build-linux/yueqi bench --depth 16 >/dev/null
    LLVM_PROFILE_FILE=$profile-portable.profraw YUEQI_PORTABLE=1 build-linux/yueqi bench >/dev/null
    echo go perft 4 | LLVM_PROFILE_FILE=$profile-perft.profraw build-linux/yueqi >/dev/null
    llvm-profdata merge -o "$profile.profdata" "$profile"-*.profraw
    build build-linux "yueqi yueqi-train libyueqi" -DYUEQI_PROFILE="use=$profile.profdata" \
      -DCPACK_OUTPUT_FILE_PREFIX="$PWD/build" "$@"
    mkdir -p build
    cp -P --remove-destination build-linux/yueqi build-linux/yueqi-train build-linux/yueqi-ranks-from-one build
    ;;
  windows | aarch64)
    tools/scripts/cross-libraries.sh "$system"
    case $system in
      windows) tools/scripts/install-packages.sh g++-mingw-w64-x86-64-posix ;;
      aarch64) tools/scripts/install-packages.sh g++-aarch64-linux-gnu ;;
    esac
    build "build-$system" "yueqi yueqi-train libyueqi" "$toolchain" -DYUEQI_TESTS=OFF "$@"
    ;;
  macos)
    PATH=$(tools/scripts/find-compiler.sh zig):$PATH
    tools/scripts/cross-libraries.sh macos
    build build-macos "yueqi yueqi-train" "$toolchain" -DYUEQI_TESTS=OFF "$@"
    ;;
  android)
    PATH=$(tools/scripts/find-compiler.sh zig):$PATH
    build_engine build-android yueqi-engine "$@"
    ;;
  wasm)
    PATH=$(tools/scripts/find-compiler.sh emscripten):$PATH
    # conda-forge's Emscripten comes with a Binaryen that is too old to optimise its output.
    EM_BINARYEN_ROOT=$(PATH=$(em-config BINARYEN_ROOT)/bin:$PATH tools/scripts/find-compiler.sh binaryen)/..
    export EM_BINARYEN_ROOT
    build_engine build-wasm/single yueqi-wasm "$@"
    build_engine build-wasm/threads yueqi-wasm -DYUEQI_WASM_THREADS=ON "$@"
    rm -rf build-wasm/package build-wasm/yueqi-*.tgz
    cmake --install build-wasm/single --prefix "$PWD/build-wasm/package" >/dev/null
    cmake --install build-wasm/threads --prefix "$PWD/build-wasm/package" >/dev/null
    archive=build-wasm/yueqi-$(sed -n 's/^ *"version": "\(.*\)",$/\1/p' build-wasm/package/package.json).tgz
    tar -czf "$archive" -C build-wasm package
    echo "Made build-wasm/package, and $archive for npm install"
    exit
    ;;
  *) echo "package.sh: the system is linux, windows, aarch64, macos, wasm or android, not '$system'" >&2 && exit 2 ;;
esac
cpack --config "$folder/CPackConfig.cmake"

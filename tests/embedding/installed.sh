#!/bin/sh
# Installs a build, and runs the manual's C and Python examples against that copy.
#   installed.sh BUILD_FOLDER CMAKE
set -eu
here=$(cd "$(dirname "$0")" && pwd)
cmake=$2
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
"$cmake" --install "$1" --prefix "$scratch/first" >/dev/null
cd "$scratch"
# Nothing may remember where it was installed.
mv first prefix
lib=$(dirname "$PWD"/prefix/lib*/libyueqi.a)

fail() { echo "installed.sh: $*" >&2 && exit 1; }

# finds_the_mate COMMAND...
finds_the_mate() {
  "$@" >output 2>errors || fail "$* failed: $(cat errors)"
  grep -q '^bestmove a1[da][18]' output && [ ! -s errors ] || fail "$* printed: $(cat output errors)"
}

grep '^YUEQI_API' prefix/include/yueqi.h | grep -o 'yueqi_[a-z_]*(' | tr -d '(' | sort >declared
[ -s declared ] || fail "yueqi.h declares nothing"
nm --dynamic --defined-only "$lib/libyueqi.so" | awk '{ print $3 }' | sort | diff declared - || fail "the shared library's exports differ"
nm --extern-only --defined-only "$lib/libyueqi.a" | awk 'NF == 3 { print $3 }' | sort | diff declared - || fail "the static library's exports differ"

"$here/example.sh" c >example.c
export PKG_CONFIG_PATH="$lib/pkgconfig"
# shellcheck disable=SC2046 # one word per flag
cc -std=c89 -Wall -Wextra -pedantic -Werror example.c $(pkg-config --cflags --libs yueqi) -o shared
finds_the_mate env LD_LIBRARY_PATH="$lib" ./shared

"$here/example.sh" python >example.py
finds_the_mate env LD_LIBRARY_PATH="$lib" python3 example.py

# The C++ program shares templates with the library, whose copies must stay its own.
cat >host.cpp <<'END'
#include <yueqi.h>

#include <functional>
#include <future>
#include <iostream>
#include <string>

int main() {
  std::promise<std::string> reply;
  std::function<void(std::string)> listen = [&](std::string line) {
    if (line.rfind("bestmove", 0) == 0) reply.set_value(line);
  };
  yueqi_engine* engine = yueqi_create([](void* user, const char* line) { (*static_cast<decltype(listen)*>(user))(line); }, &listen);
  yueqi_send(engine, "position fen refused\nposition fen 3k5/9/9/9/9/9/9/9/R8/4K4 w\ngo depth 4");
  std::cout << reply.get_future().get() << '\n';
  yueqi_destroy(engine);
}
END
# shellcheck disable=SC2046
c++ host.cpp $(pkg-config --cflags --libs --static yueqi | sed 's/-lyueqi/-l:libyueqi.a/') -o host
finds_the_mate ./host

# An app may unload the library and exit as soon as its callback has destroyed the engine.
cat >unload.py <<'END'
import _ctypes, ctypes, threading, time

yueqi = ctypes.CDLL("libyueqi.so")
yueqi.yueqi_create.restype = ctypes.c_void_p
destroyed = threading.Event()

@ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.c_char_p)
def on_line(user, line):
    if line.startswith(b"bestmove"):
        yueqi.yueqi_destroy(engine)
        print(line.decode())
        destroyed.set()
        time.sleep(0.1)

engine = ctypes.c_void_p(yueqi.yueqi_create(on_line, None))
yueqi.yueqi_send(engine, b"position fen 3k5/9/9/9/9/9/9/9/R8/4K4 w\ngo depth 4")
destroyed.wait()
_ctypes.dlclose(yueqi._handle)
time.sleep(0.3)
END
finds_the_mate env LD_LIBRARY_PATH="$lib" python3 unload.py

{
  "$here/example.sh" cmake
  echo 'add_executable(static example.c)'
  echo 'target_link_libraries(static PRIVATE yueqi::static)'
} >CMakeLists.txt
"$cmake" -S . -B build -DCMAKE_PREFIX_PATH="$PWD/prefix" >/dev/null
"$cmake" --build build >log || fail "$(cat log)"
finds_the_mate build/example
rm "$lib"/libyueqi.so*
finds_the_mate build/static

# Cross-compiles the engine alone with zig, as one static arm64 executable. It has musl inside, so it needs nothing of
# Android but the kernel.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_C_COMPILER zig cc -target aarch64-linux-musl)
set(CMAKE_CXX_COMPILER zig c++ -target aarch64-linux-musl)
# zig compiles its C and C++ libraries for each kind of link, so CMake's own trials do not link.
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
set(CMAKE_C_COMPILER_ID_FLAGS_ALWAYS -c)
set(CMAKE_CXX_COMPILER_ID_FLAGS_ALWAYS -c)
set(CMAKE_LINK_DEPENDS_USE_LINKER OFF)

set(YUEQI_ENGINE_ONLY ON CACHE BOOL "")
set(YUEQI_ANDROID_EXECUTABLE ON)
execute_process(COMMAND zig env WORKING_DIRECTORY / OUTPUT_VARIABLE zig_settings)
string(REGEX MATCH "lib_dir\"?[ :=]+\"([^\"]+)\"" zig_settings "${zig_settings}")
cmake_path(ABSOLUTE_PATH CMAKE_MATCH_1 BASE_DIRECTORY / OUTPUT_VARIABLE YUEQI_ZIG_LIBRARIES)

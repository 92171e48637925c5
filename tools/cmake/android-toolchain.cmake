# Cross-compiles the engine alone with zig, as one static arm64 executable. It has musl inside, so it needs nothing of
# Android but the kernel.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(YUEQI_ZIG_TARGET aarch64-linux-musl)
include(${CMAKE_CURRENT_LIST_DIR}/zig.cmake)

set(YUEQI_ENGINE_ONLY ON CACHE BOOL "")
set(YUEQI_ANDROID_EXECUTABLE ON)

# For a toolchain file: zig as the compiler for YUEQI_ZIG_TARGET. YUEQI_ZIG_LIBRARIES becomes the folder of its libraries.
set(CMAKE_C_COMPILER zig cc -target ${YUEQI_ZIG_TARGET})
set(CMAKE_CXX_COMPILER zig c++ -target ${YUEQI_ZIG_TARGET})
# Unless told not to, zig puts a sanitizer into code that is not optimised.
set(CMAKE_C_FLAGS_INIT -fno-sanitize=undefined)
set(CMAKE_CXX_FLAGS_INIT -fno-sanitize=undefined)
# zig compiles its C and C++ libraries for each kind of link, so CMake's own trials do not link.
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
set(CMAKE_C_COMPILER_ID_FLAGS_ALWAYS -c)
set(CMAKE_CXX_COMPILER_ID_FLAGS_ALWAYS -c)
set(CMAKE_LINK_DEPENDS_USE_LINKER OFF)

execute_process(COMMAND zig env WORKING_DIRECTORY / OUTPUT_VARIABLE zig_settings)
string(REGEX MATCH "lib_dir\"?[ :=]+\"([^\"]+)\"" zig_settings "${zig_settings}")
cmake_path(ABSOLUTE_PATH CMAKE_MATCH_1 BASE_DIRECTORY / OUTPUT_VARIABLE YUEQI_ZIG_LIBRARIES)

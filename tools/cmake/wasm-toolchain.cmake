# Cross-compiles the engine alone for WebAssembly, with the Emscripten on the path (4.0 or later).
execute_process(COMMAND em-config EMSCRIPTEN_ROOT OUTPUT_VARIABLE emscripten OUTPUT_STRIP_TRAILING_WHITESPACE
  COMMAND_ERROR_IS_FATAL ANY)
include(${emscripten}/cmake/Modules/Platform/Emscripten.cmake)
if(EMSCRIPTEN_VERSION VERSION_LESS 4)
  message(FATAL_ERROR "Yueqi needs Emscripten 4.0 or later, not ${EMSCRIPTEN_VERSION}")
endif()
# Emscripten compiles its C and C++ libraries for each kind of link, so CMake's own trials do not link.
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
set(YUEQI_ENGINE_ONLY ON CACHE BOOL "")

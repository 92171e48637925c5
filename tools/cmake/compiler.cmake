set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
# Only the hot targets gain from -O3; yueqi_library(... HOT) gives it to them.
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")

# Fused multiply-adds would let floating-point results, and so the bench signature, differ between machines.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers -ffp-contract=off)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # GCC 12 warns falsely about "text" + std::string (GCC bug 105329).
  add_compile_options(-Wno-restrict)
endif()
if(YUEQI_WERROR)
  add_compile_options(-Werror)
endif()
if(YUEQI_SANITIZE)
  add_compile_options(-fsanitize=${YUEQI_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer -g1 -O0 -UNDEBUG)
  add_link_options(-fsanitize=${YUEQI_SANITIZE})
  if(YUEQI_SANITIZE MATCHES fuzzer)
    # Tests under sanitizers spend their time compiling, and fuzzers spend theirs running.
    add_compile_options(-O1)
  endif()
endif()
if(MINGW)
  add_compile_definitions(NOMINMAX WIN32_LEAN_AND_MEAN _WIN32_WINNT=0x0601)
  add_link_options(-static -Wl,--stack,8388608)
endif()

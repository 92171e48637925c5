set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
# The executables and the C library share their objects. With its symbols hidden, such code is no slower.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
# Only the hot targets gain from -O3; yueqi_library(... HOT) gives it to them.
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")

# Fused multiply-adds would let floating-point results, and so the bench signature, differ between machines.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers -ffp-contract=off)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # GCC 12 warns falsely about "text" + std::string (GCC bug 105329).
  add_compile_options(-Wno-restrict)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # In a unity unit GCC takes every source for a header, where a private type's member would be suspect.
  add_compile_options(-Wno-subobject-linkage)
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
  # MinGW's GCC puts 32-byte values on a stack that it aligns to 16 (GCC bug 54412), so AVX2 needs unaligned moves.
  include(CheckCXXCompilerFlag)
  check_cxx_compiler_flag(-Wa,-muse-unaligned-vector-move YUEQI_HAS_UNALIGNED_MOVES)
  if(YUEQI_HAS_UNALIGNED_MOVES)
    add_compile_options(-Wa,-muse-unaligned-vector-move)
  elseif(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    add_compile_definitions(YUEQI_WITHOUT_AVX2)
  endif()
elseif(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT YUEQI_SANITIZE)
  # One file should start on a system with another C++ library. The C library stays shared: its iconv loads GBK and Big5
  # from modules that must match it.
  include(CheckLinkerFlag)
  check_linker_flag(CXX "-static-libstdc++;-static-libgcc" YUEQI_HAS_STATIC_RUNTIME)
  if(YUEQI_HAS_STATIC_RUNTIME)
    add_link_options(-static-libstdc++ -static-libgcc LINKER:--gc-sections)
  endif()
endif()

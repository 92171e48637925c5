# Parsing the standard headers once saves about a second a unit. A compiler cache would refuse every unit that used
# them so. Only the native GCC is known to take one copy at several optimisation levels, so clang gets them only for the
# unoptimised code of a sanitizer build.
set(YUEQI_STANDARD_HEADERS algorithm any array atomic bit chrono cmath condition_variable cstdint filesystem functional
  map memory mutex optional ostream span stdexcept string string_view thread utility vector)
list(TRANSFORM YUEQI_STANDARD_HEADERS REPLACE ".+" "<\\0>")
# lint.sh precompiles this file.
list(JOIN YUEQI_STANDARD_HEADERS "\n#include " includes)
file(CONFIGURE OUTPUT standard_headers.h CONTENT "#include ${includes}\n")
if((CMAKE_CXX_COMPILER_ID STREQUAL "GNU" OR (YUEQI_SANITIZE AND NOT YUEQI_SANITIZE MATCHES fuzzer))
    AND NOT CMAKE_CXX_COMPILER_LAUNCHER AND NOT CMAKE_CROSSCOMPILING)
  file(CONFIGURE OUTPUT standard_headers.cpp CONTENT "")
  add_library(yueqi_standard_headers OBJECT ${PROJECT_BINARY_DIR}/standard_headers.cpp)
  target_precompile_headers(yueqi_standard_headers PRIVATE ${YUEQI_STANDARD_HEADERS})
  target_link_libraries(yueqi_standard_headers PRIVATE Threads::Threads)
  # Where a target's flags do not fit the copy, GCC reads the headers as usual.
  set(CMAKE_PCH_WARN_INVALID OFF)
endif()

# Adds every folder at or below the given ones that has a CMakeLists.txt.
function(yueqi_add_folders)
  foreach(root IN LISTS ARGN)
    file(GLOB_RECURSE lists CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${root}/CMakeLists.txt)
    foreach(list IN LISTS lists)
      cmake_path(GET list PARENT_PATH folder)
      add_subdirectory(${folder})
    endforeach()
  endforeach()
endfunction()

# Gives TARGET one optimisation level in an optimised build, and another under sanitizers.
function(yueqi_optimise target level sanitized_level)
  if(YUEQI_SANITIZE)
    set(level ${sanitized_level})
  elseif(EMSCRIPTEN AND NOT level STREQUAL "-O3")
    # A page downloads every byte.
    set(level -Oz)
  endif()
  target_compile_options(${target} PRIVATE $<$<NOT:$<CONFIG:Debug>>:${level}>)
endfunction()

# Adds a folder's sources to TARGET as one unity unit. A file ending in _posix.cpp or _windows.cpp is built on that
# system only; the latter is compiled alone, since <windows.h> defines macros with everyday names.
function(yueqi_add_sources target folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  if(WIN32)
    list(FILTER sources EXCLUDE REGEX "_posix\\.cpp$")
  else()
    list(FILTER sources EXCLUDE REGEX "_windows\\.cpp$")
  endif()
  target_sources(${target} PRIVATE ${sources})
  list(FILTER sources EXCLUDE REGEX "_windows\\.cpp$")
  cmake_path(GET folder FILENAME unit)
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${unit})
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
endfunction()

# Makes the current folder, and the subfolders listed after WITH, the library yueqi_NAME. LINK lists what it uses. HOT
# marks inner loops, COLD code whose speed no user waits for, and IDLE code that waits for a person.
function(yueqi_library name)
  cmake_parse_arguments(ARG "HOT;COLD;IDLE" "" "WITH;LINK" ${ARGN})
  add_library(yueqi_${name} STATIC)
  yueqi_add_sources(yueqi_${name} ${CMAKE_CURRENT_SOURCE_DIR})
  foreach(folder IN LISTS ARG_WITH)
    yueqi_add_sources(yueqi_${name} ${CMAKE_CURRENT_SOURCE_DIR}/${folder})
  endforeach()
  target_include_directories(yueqi_${name} PUBLIC ${PROJECT_SOURCE_DIR})
  target_link_libraries(yueqi_${name} PUBLIC ${ARG_LINK})
  if(ARG_HOT)
    yueqi_optimise(yueqi_${name} -O3 -O1)
  elseif(ARG_COLD)
    yueqi_optimise(yueqi_${name} -O1 -O0)
  elseif(ARG_IDLE)
    yueqi_optimise(yueqi_${name} -O0 -O0)
  elseif(EMSCRIPTEN)
    yueqi_optimise(yueqi_${name} -O2 -O0)
  endif()
  # The headers are precompiled with the build's own optimisation, or its lack. At a function for another instruction
  # set, or at <immintrin.h>, GCC silently falls back to those options for the rest of the unit.
  if(TARGET yueqi_standard_headers AND NOT ARG_HOT AND (YUEQI_SANITIZE OR NOT ARG_IDLE))
    target_precompile_headers(yueqi_${name} REUSE_FROM yueqi_standard_headers)
  endif()
  cmake_path(RELATIVE_PATH CMAKE_CURRENT_SOURCE_DIR BASE_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE place)
  # Code that did not run is optimised for size. So the network goes without, since each processor runs its own kernels.
  if(YUEQI_PROFILE AND place MATCHES "^engine/xiangqi/(board|rules|search)$")
    target_compile_options(yueqi_${name} PRIVATE -fprofile-${YUEQI_PROFILE})
    target_link_options(yueqi_${name} INTERFACE $<$<STREQUAL:${YUEQI_PROFILE},generate>:-fprofile-generate>)
  endif()
  if(place MATCHES "^(engine/|vault/(notation|records))")
    set_property(GLOBAL APPEND PROPERTY YUEQI_FAST_OBJECTS $<TARGET_OBJECTS:yueqi_${name}>)
  endif()
  set_property(GLOBAL APPEND PROPERTY YUEQI_LIBRARIES yueqi_${name})
endfunction()

# Puts FILE into TARGET as `std::string_view yueqi::embedded::SYMBOL()`, aligned to 64 bytes.
function(yueqi_embed target symbol file)
  cmake_path(ABSOLUTE_PATH file)
  # The digest makes the source, and so a compiler cache's key, change with the data.
  file(SHA256 ${file} digest)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  set(source ${CMAKE_CURRENT_BINARY_DIR}/embedded_${symbol}.cpp)
  configure_file(${PROJECT_SOURCE_DIR}/tools/cmake/embedded.cpp.in ${source} @ONLY)
  target_sources(${target} PRIVATE ${source})
  set_source_files_properties(${source} PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
endfunction()

# Makes the current folder the executable NAME. It only parses arguments, and CLI11 is slow to optimise.
function(yueqi_program name)
  cmake_parse_arguments(ARG "" "" "LINK" ${ARGN})
  add_executable(${name})
  yueqi_add_sources(${name} ${CMAKE_CURRENT_SOURCE_DIR})
  # The linker keeps the first copy that it meets of an inline function, which must not be an unoptimised tool's.
  get_property(fast_objects GLOBAL PROPERTY YUEQI_FAST_OBJECTS)
  target_sources(${name} PRIVATE ${fast_objects})
  target_link_libraries(${name} PRIVATE lib::cli11 ${ARG_LINK})
  yueqi_optimise(${name} -O0 -O0)
endfunction()

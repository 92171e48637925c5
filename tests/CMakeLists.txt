get_property(libraries GLOBAL PROPERTY YUEQI_LIBRARIES)

# The tests replay the fuzz targets; only a build with clang's fuzzer-no-link sanitizer can drive them.
file(GLOB fuzz_targets CONFIGURE_DEPENDS fuzz/*_fuzz.cpp)
add_library(yueqi_fuzz_targets OBJECT fuzz/target.cpp ${fuzz_targets})
target_link_libraries(yueqi_fuzz_targets PUBLIC ${libraries})
yueqi_optimise(yueqi_fuzz_targets -O0 -O0)
set_target_properties(yueqi_fuzz_targets PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
if(YUEQI_SANITIZE MATCHES fuzzer)
  add_executable(yueqi-fuzz fuzz/main.cpp)
  target_link_libraries(yueqi-fuzz PRIVATE yueqi_fuzz_targets)
  target_link_options(yueqi-fuzz PRIVATE -fsanitize=fuzzer)
endif()

set(YUEQI_TEST_FILTER "" CACHE STRING "Build only the test files whose path matches this regular expression")
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *_test.cpp support/*.cpp)
if(YUEQI_TEST_FILTER)
  list(FILTER sources INCLUDE REGEX "/tests/support/|${YUEQI_TEST_FILTER}")
endif()
# These tests cap the memory. Sanitizers reserve terabytes, and Windows has no ulimit.
if(YUEQI_SANITIZE OR WIN32)
  list(FILTER sources EXCLUDE REGEX /tests/limits/)
endif()
add_executable(yueqi-tests ${sources})
target_link_libraries(yueqi-tests PRIVATE yueqi_fuzz_targets lib::doctest)
target_compile_options(yueqi-tests PRIVATE -O0)
target_compile_definitions(yueqi-tests PRIVATE DOCTEST_CONFIG_SUPER_FAST_ASSERTS DOCTEST_CONFIG_USE_STD_HEADERS)
if(TARGET yueqi_standard_headers)
  target_precompile_headers(yueqi-tests PRIVATE ${YUEQI_STANDARD_HEADERS} <doctest/doctest.h>)
  set_source_files_properties(support/main.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
endif()
set_source_files_properties(support/places.cpp PROPERTIES COMPILE_DEFINITIONS
  "YUEQI_SOURCES=\"${PROJECT_SOURCE_DIR}\";YUEQI_PROGRAMS=\"${PROJECT_BINARY_DIR}\"")
add_dependencies(yueqi-tests yueqi yueqi-train)

# Each file in programs/ is an executable that tests start, such as a scripted engine.
file(GLOB programs CONFIGURE_DEPENDS programs/*.cpp)
foreach(program IN LISTS programs)
  cmake_path(GET program STEM name)
  add_executable(${name} ${program})
  target_link_libraries(${name} PRIVATE yueqi_session)
  add_dependencies(yueqi-tests ${name})
endforeach()

if(TARGET yueqi_static)
  foreach(script installed.sh notices.sh)
    add_test(NAME embedding/${script}
      COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/embedding/${script} ${PROJECT_BINARY_DIR} ${CMAKE_COMMAND})
    set_tests_properties(embedding/${script} PROPERTIES TIMEOUT 600)
  endforeach()
endif()

# One unity unit per folder, and one CTest entry per test file.
set_target_properties(yueqi-tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
list(FILTER sources INCLUDE REGEX "_test\\.cpp$")
foreach(source IN LISTS sources)
  cmake_path(RELATIVE_PATH source OUTPUT_VARIABLE name)
  cmake_path(GET name PARENT_PATH folder)
  string(MAKE_C_IDENTIFIER ${folder} unit)
  set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${unit})
  add_test(NAME ${name} COMMAND yueqi-tests --source-file=*tests/${name})
  # doctest succeeds when it has run nothing.
  set_tests_properties(${name} PROPERTIES TIMEOUT 600 SKIP_REGULAR_EXPRESSION "test cases: +0 ")
endforeach()

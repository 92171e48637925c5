get_property(libraries GLOBAL PROPERTY YUEQI_LIBRARIES)

# The tests replay the fuzz targets; only a build with clang's fuzzer-no-link sanitizer can drive them.
file(GLOB fuzz_targets CONFIGURE_DEPENDS fuzz/*_fuzz.cpp)
add_library(yueqi_fuzz_targets OBJECT fuzz/target.cpp ${fuzz_targets})
target_link_libraries(yueqi_fuzz_targets PUBLIC ${libraries})
yueqi_optimise(yueqi_fuzz_targets -O0 -O0)
if(YUEQI_SANITIZE MATCHES fuzzer)
  add_executable(yueqi-fuzz fuzz/main.cpp)
  target_link_libraries(yueqi-fuzz PRIVATE yueqi_fuzz_targets)
  target_link_options(yueqi-fuzz PRIVATE -fsanitize=fuzzer)
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *_test.cpp support/*.cpp)
add_executable(yueqi-tests ${sources})
target_link_libraries(yueqi-tests PRIVATE yueqi_fuzz_targets lib::doctest)
target_compile_options(yueqi-tests PRIVATE -O0)
if(YUEQI_SANITIZE)
  set_source_files_properties(limits/limits_test.cpp PROPERTIES COMPILE_DEFINITIONS YUEQI_SANITIZED)
endif()
target_compile_definitions(yueqi-tests PRIVATE DOCTEST_CONFIG_SUPER_FAST_ASSERTS DOCTEST_CONFIG_USE_STD_HEADERS)
set_source_files_properties(support/places.cpp PROPERTIES COMPILE_DEFINITIONS
  "YUEQI_FIXTURES=\"${CMAKE_CURRENT_SOURCE_DIR}/fixtures\";YUEQI_PROGRAMS=\"${PROJECT_BINARY_DIR}\"")
add_dependencies(yueqi-tests yueqi yueqi-train)

# Each file in programs/ is an executable that tests start, such as a scripted engine.
file(GLOB programs CONFIGURE_DEPENDS programs/*.cpp)
foreach(program IN LISTS programs)
  cmake_path(GET program STEM name)
  add_executable(${name} ${program})
  target_link_libraries(${name} PRIVATE yueqi_protocol)
  add_dependencies(yueqi-tests ${name})
endforeach()

# One CTest entry per test file.
list(FILTER sources INCLUDE REGEX "_test\\.cpp$")
foreach(source IN LISTS sources)
  cmake_path(RELATIVE_PATH source OUTPUT_VARIABLE name)
  add_test(NAME ${name} COMMAND yueqi-tests --source-file=*tests/${name})
  set_tests_properties(${name} PROPERTIES TIMEOUT 600)
endforeach()

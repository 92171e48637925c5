cmake_minimum_required(VERSION 3.20)
project(yueqi VERSION 0.4.0 DESCRIPTION "A xiangqi and Chinese-checkers engine" LANGUAGES CXX)

option(YUEQI_TESTS "Define the test targets" ON)
option(YUEQI_WERROR "Treat compiler warnings as errors" OFF)
set(YUEQI_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined or thread")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(tools/cmake/compiler.cmake)
include(tools/cmake/packages.cmake)
include(tools/cmake/dependencies.cmake)
include(tools/cmake/targets.cmake)

yueqi_add_folders(engine vault protocol tools)
if(YUEQI_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

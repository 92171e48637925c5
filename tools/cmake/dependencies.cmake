include(FetchContent)
find_package(Threads REQUIRED)
include(${CMAKE_CURRENT_LIST_DIR}/notices.cmake)

# Defines lib::NAME for a header-only library: the installed package where there is one, else a pinned release.
#   PACKAGE, TARGET  what find_package looks for and defines, if the library ships a CMake package
#   HEADER           a header to look for otherwise
#   ENTRIES          what the library puts into an include folder
#   GIT, TAG, FOLDER the release to fetch, and its include folder
#   TERMS            its licence, if its notice must travel with the executables
#   LICENCE, DEBIAN  the licence's file in the release, and the Debian package that has it otherwise
function(yueqi_dependency name)
  cmake_parse_arguments(ARG "" "PACKAGE;TARGET;HEADER;GIT;TAG;FOLDER;TERMS;LICENCE;DEBIAN" "ENTRIES" ${ARGN})
  add_library(lib_${name} INTERFACE)
  add_library(lib::${name} ALIAS lib_${name})
  if(ARG_TERMS)
    yueqi_install_debian_notice(${name} ${ARG_TERMS} ${ARG_GIT} ${ARG_DEBIAN})
  endif()
  if(ARG_PACKAGE AND NOT CMAKE_CROSSCOMPILING)
    find_package(${ARG_PACKAGE} CONFIG QUIET)
    if(TARGET ${ARG_TARGET})
      target_link_libraries(lib_${name} INTERFACE ${ARG_TARGET})
      return()
    endif()
  endif()

  find_path(YUEQI_${name}_INCLUDE ${ARG_HEADER} PATHS /usr/include /usr/local/include NO_CMAKE_FIND_ROOT_PATH)
  set(folder ${YUEQI_${name}_INCLUDE})
  if(NOT folder)
    message(STATUS "${name} is not installed: fetching ${ARG_TAG}")
    # A library without releases is pinned to a commit, which a shallow clone cannot reach.
    string(LENGTH ${ARG_TAG} length)
    string(COMPARE NOTEQUAL ${length} 40 shallow)
    FetchContent_Declare(${name} GIT_REPOSITORY ${ARG_GIT} GIT_TAG ${ARG_TAG} GIT_SHALLOW ${shallow}
      SOURCE_SUBDIR headers-only)
    FetchContent_MakeAvailable(${name})
    set(folder ${${name}_SOURCE_DIR}/${ARG_FOLDER})
    if(ARG_TERMS)
      yueqi_install_notice(${name} ${ARG_TERMS} ${ARG_GIT} ${${name}_SOURCE_DIR}/${ARG_LICENCE})
    endif()
  elseif(CMAKE_CROSSCOMPILING)
    # The host's include folder also holds the host's C library, which a cross compiler must not see.
    list(TRANSFORM ARG_ENTRIES PREPEND ${folder}/)
    set(folder ${PROJECT_BINARY_DIR}/libraries/${name})
    foreach(entry IN LISTS ARG_ENTRIES)
      if(EXISTS ${entry})
        file(COPY ${entry} DESTINATION ${folder})
      endif()
    endforeach()
  endif()
  target_include_directories(lib_${name} SYSTEM INTERFACE ${folder})
endfunction()

# fmt's own header-only target would compile its engine into every file; engine/base/format.cpp compiles it once.
yueqi_dependency(fmt TERMS MIT LICENCE LICENSE.rst DEBIAN libfmt-dev HEADER fmt/core.h ENTRIES fmt
  GIT https://github.com/fmtlib/fmt TAG 9.1.0 FOLDER include)
yueqi_dependency(utfcpp TERMS BSL-1.0 LICENCE LICENSE DEBIAN libutfcpp-dev HEADER utf8.h ENTRIES utf8.h utf8 utf8cpp
  GIT https://github.com/nemtrif/utfcpp TAG v3.2.3 FOLDER source)
if(NOT YUEQI_ENGINE_ONLY)
  yueqi_dependency(cli11 TERMS BSD-3-Clause LICENCE LICENSE DEBIAN libcli11-dev
    PACKAGE CLI11 TARGET CLI11::CLI11 HEADER CLI/CLI.hpp ENTRIES CLI
    GIT https://github.com/CLIUtils/CLI11 TAG v2.1.2 FOLDER include)
  yueqi_dependency(json TERMS MIT LICENCE LICENSE.MIT DEBIAN nlohmann-json3-dev
    PACKAGE nlohmann_json TARGET nlohmann_json::nlohmann_json
    HEADER nlohmann/json.hpp ENTRIES nlohmann GIT https://github.com/nlohmann/json TAG v3.11.2 FOLDER include)
  yueqi_dependency(csv TERMS BSD-3-Clause LICENCE LICENSE DEBIAN libfccp-dev HEADER libfccp/csv.h ENTRIES libfccp
    GIT https://github.com/ben-strasser/fast-cpp-csv-parser TAG 574a9fe4d323ba63416877a4a5fe59088d37aa34 FOLDER .)
  yueqi_dependency(asio TERMS BSL-1.0 LICENCE asio/LICENSE_1_0.txt DEBIAN libasio-dev HEADER asio.hpp ENTRIES asio.hpp asio
    GIT https://github.com/chriskohlhoff/asio TAG asio-1-22-1 FOLDER asio/include)
endif()
if(YUEQI_TESTS)
  yueqi_dependency(doctest PACKAGE doctest TARGET doctest::doctest HEADER doctest/doctest.h ENTRIES doctest
    GIT https://github.com/doctest/doctest TAG v2.4.9 FOLDER .)
endif()

if(YUEQI_ZIG_TARGET)
  yueqi_install_licence(libc++ ${YUEQI_ZIG_LIBRARIES}/libcxx/LICENSE.TXT)
endif()

include(${CMAKE_CURRENT_LIST_DIR}/compiled-libraries.cmake)

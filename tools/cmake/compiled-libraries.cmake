# The libraries that are not header-only. All are linked statically, so that the executable stays one file.

if(POLICY CMP0135)
  cmake_policy(SET CMP0135 NEW)
endif()

set(cache $ENV{HOME}/.cache)
if(DEFINED ENV{XDG_CACHE_HOME})
  set(cache $ENV{XDG_CACHE_HOME})
endif()
string(TOLOWER ${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR} platform)
set(YUEQI_CROSS_LIBRARIES ${cache}/yueqi/${platform} CACHE PATH "Where cross-libraries.sh put this system's libraries")

# Defines lib::NAME: the installed libNAME.a where there is one, else a pinned release, compiled here. A cross build
# looks in YUEQI_CROSS_LIBRARIES in place of the system's folders.
#   HEADERS          its public headers, as paths in the release
#   SOURCES          patterns for its sources there
#   DEFINES          what they are compiled with
#   FETCH            the release, as FetchContent_Declare takes it
#   DEBIAN           its Debian package, for the licence
function(yueqi_compiled_library name)
  cmake_parse_arguments(ARG "" "DEBIAN" "HEADERS;SOURCES;DEFINES;FETCH" ${ARGN})
  list(GET ARG_HEADERS 0 header)
  cmake_path(GET header FILENAME header_name)
  cmake_path(GET header PARENT_PATH header_folder)
  set(places)
  set(licence /usr/share/doc/${ARG_DEBIAN}/copyright)
  if(CMAKE_CROSSCOMPILING)
    set(places PATHS ${YUEQI_CROSS_LIBRARIES} NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH)
    set(licence ${YUEQI_CROSS_LIBRARIES}/licences/${name}.txt)
  endif()
  string(TOUPPER ${name} upper)
  if(NOT FETCHCONTENT_SOURCE_DIR_${upper})
    find_library(YUEQI_${name}_LIBRARY lib${name}.a PATH_SUFFIXES lib ${places})
    find_path(YUEQI_${name}_INCLUDE ${header_name} PATH_SUFFIXES include ${name} ${places})
  endif()

  if(YUEQI_${name}_LIBRARY AND YUEQI_${name}_INCLUDE AND NOT FETCHCONTENT_SOURCE_DIR_${upper})
    add_library(lib_${name} INTERFACE)
    target_include_directories(lib_${name} SYSTEM INTERFACE ${YUEQI_${name}_INCLUDE})
    target_link_libraries(lib_${name} INTERFACE ${YUEQI_${name}_LIBRARY})
    yueqi_install_licence(${name} ${licence})
  else()
    message(STATUS "${name} is not installed: compiling it from source")
    FetchContent_Declare(${name} ${ARG_FETCH} SOURCE_SUBDIR sources-only)
    FetchContent_MakeAvailable(${name})
    set(root ${${name}_SOURCE_DIR})
    list(TRANSFORM ARG_SOURCES PREPEND ${root}/)
    list(TRANSFORM ARG_HEADERS PREPEND ${root}/)
    file(GLOB sources ${ARG_SOURCES})
    add_library(lib_${name} STATIC EXCLUDE_FROM_ALL ${sources})
    set_target_properties(lib_${name} PROPERTIES OUTPUT_NAME ${name} PUBLIC_HEADER "${ARG_HEADERS}"
      COMPILE_OPTIONS "-w;-ffunction-sections" POSITION_INDEPENDENT_CODE ON CXX_EXTENSIONS ON)
    target_compile_definitions(lib_${name} PRIVATE ${ARG_DEFINES})
    target_include_directories(lib_${name} SYSTEM PUBLIC ${root}/${header_folder})
    file(GLOB licences ${root}/debian/copyright ${root}/LICENSE* ${root}/COPYING)
    yueqi_install_licence(${name} ${licences})
    set_property(GLOBAL PROPERTY YUEQI_NEEDS_C ON)
  endif()
  add_library(lib::${name} ALIAS lib_${name})
endfunction()

set(zstd_sources lib/common/*.c lib/decompress/*.c)
if(NOT YUEQI_ENGINE_ONLY)
  list(APPEND zstd_sources lib/compress/*.c lib/dictBuilder/*.c)
endif()
yueqi_compiled_library(zstd DEBIAN libzstd-dev HEADERS lib/zstd.h lib/zstd_errors.h lib/zdict.h
  SOURCES ${zstd_sources} DEFINES ZSTD_DISABLE_ASM
  FETCH GIT_REPOSITORY https://github.com/facebook/zstd GIT_TAG v1.5.4 GIT_SHALLOW ON)
if(NOT YUEQI_ENGINE_ONLY)
  yueqi_compiled_library(utf8proc DEBIAN libutf8proc-dev HEADERS utf8proc.h SOURCES utf8proc.c DEFINES UTF8PROC_STATIC
    FETCH GIT_REPOSITORY https://github.com/JuliaStrings/utf8proc GIT_TAG v2.8.0 GIT_SHALLOW ON)
  target_compile_definitions(lib_utf8proc INTERFACE UTF8PROC_STATIC)
  yueqi_compiled_library(sqlite3 DEBIAN libsqlite3-dev HEADERS sqlite3.h SOURCES sqlite3.c
    DEFINES SQLITE_OMIT_LOAD_EXTENSION
    FETCH URL https://www.sqlite.org/2022/sqlite-amalgamation-3400100.zip)
  target_link_libraries(lib_sqlite3 INTERFACE Threads::Threads ${CMAKE_DL_LIBS})
  yueqi_compiled_library(pugixml DEBIAN libpugixml-dev HEADERS src/pugixml.hpp src/pugiconfig.hpp SOURCES src/pugixml.cpp
    FETCH GIT_REPOSITORY https://github.com/zeux/pugixml GIT_TAG v1.13 GIT_SHALLOW ON)
  yueqi_compiled_library(uchardet DEBIAN libuchardet-dev HEADERS src/uchardet.h SOURCES src/*.cpp src/LangModels/*.cpp
    FETCH GIT_REPOSITORY https://gitlab.freedesktop.org/uchardet/uchardet.git GIT_TAG v0.0.7 GIT_SHALLOW ON)
endif()

get_property(needs_c GLOBAL PROPERTY YUEQI_NEEDS_C)
if(needs_c)
  if(CMAKE_CROSSCOMPILING AND NOT CMAKE_C_COMPILER AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    string(REPLACE g++ gcc CMAKE_C_COMPILER ${CMAKE_CXX_COMPILER})
  endif()
  enable_language(C)
endif()

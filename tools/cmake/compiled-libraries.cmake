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
#   FOLDER, HEADERS  its include folder in the release, and its public headers there; all but the first may be patterns
#   SOURCES          patterns for its sources in the release
#   DEFINES, LINK    what they are compiled with, and the libraries that they use
#   GIT and TAG, URL the release
#   TERMS            the licence that we take it under
#   LICENCE, DEBIAN  the licence's file in the release, and the Debian package that has it otherwise
function(yueqi_compiled_library name)
  cmake_parse_arguments(ARG "" "FOLDER;GIT;TAG;URL;TERMS;LICENCE;DEBIAN" "HEADERS;SOURCES;DEFINES;LINK" ${ARGN})
  list(GET ARG_HEADERS 0 header)
  set(release URL ${ARG_URL})
  set(source ${ARG_URL})
  if(ARG_GIT)
    set(release GIT_REPOSITORY ${ARG_GIT} GIT_TAG ${ARG_TAG} GIT_SHALLOW ON)
    set(source ${ARG_GIT})
  endif()
  set(places)
  if(CMAKE_CROSSCOMPILING)
    set(places PATHS ${YUEQI_CROSS_LIBRARIES} NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH)
  endif()
  string(TOUPPER ${name} upper)
  if(NOT FETCHCONTENT_SOURCE_DIR_${upper})
    find_library(YUEQI_${name}_LIBRARY lib${name}.a PATH_SUFFIXES lib ${places})
    find_path(YUEQI_${name}_INCLUDE ${header} PATH_SUFFIXES include ${name} ${places})
  endif()

  if(YUEQI_${name}_LIBRARY AND YUEQI_${name}_INCLUDE AND NOT FETCHCONTENT_SOURCE_DIR_${upper})
    add_library(lib_${name} INTERFACE)
    target_include_directories(lib_${name} SYSTEM INTERFACE ${YUEQI_${name}_INCLUDE})
    target_link_libraries(lib_${name} INTERFACE ${YUEQI_${name}_LIBRARY} ${ARG_LINK})
    if(CMAKE_CROSSCOMPILING)
      yueqi_install_licence(${name} ${YUEQI_CROSS_LIBRARIES}/licences/${name}.txt)
    else()
      yueqi_install_debian_notice(${name} ${ARG_TERMS} ${source} ${ARG_DEBIAN})
    endif()
  else()
    message(STATUS "${name} is not installed: compiling it from source")
    FetchContent_Declare(${name} ${release} SOURCE_SUBDIR sources-only)
    FetchContent_MakeAvailable(${name})
    FetchContent_GetProperties(${name} SOURCE_DIR root)
    list(TRANSFORM ARG_SOURCES PREPEND ${root}/)
    list(TRANSFORM ARG_HEADERS PREPEND ${root}/${ARG_FOLDER}/)
    file(GLOB sources ${ARG_SOURCES})
    file(GLOB headers ${ARG_HEADERS})
    cmake_path(GET header PARENT_PATH header_folder)
    add_library(lib_${name} STATIC EXCLUDE_FROM_ALL ${sources})
    set_target_properties(lib_${name} PROPERTIES OUTPUT_NAME ${name} PUBLIC_HEADER "${headers}"
      YUEQI_HEADER_FOLDER include/${header_folder} COMPILE_OPTIONS "-w;-ffunction-sections"
      POSITION_INDEPENDENT_CODE ON CXX_EXTENSIONS ON)
    target_compile_definitions(lib_${name} PRIVATE ${ARG_DEFINES})
    target_include_directories(lib_${name} SYSTEM PUBLIC ${root}/${ARG_FOLDER})
    target_link_libraries(lib_${name} PUBLIC ${ARG_LINK})
    # Debian's source package also lists the files that have authors of their own.
    yueqi_install_notice(${name} ${ARG_TERMS} ${source} ${root}/${ARG_LICENCE} ${root}/debian/copyright)
    set_property(GLOBAL APPEND PROPERTY YUEQI_LIBRARIES_FROM_SOURCE lib_${name})
  endif()
  add_library(lib::${name} ALIAS lib_${name})
endfunction()

set(zstd_sources lib/common/*.c lib/decompress/*.c)
if(NOT YUEQI_ENGINE_ONLY)
  list(APPEND zstd_sources lib/compress/*.c lib/dictBuilder/*.c)
endif()
# zstd's COPYING is the GPL, its other licence.
yueqi_compiled_library(zstd TERMS BSD-3-Clause LICENCE LICENSE DEBIAN libzstd-dev
  FOLDER lib HEADERS zstd.h zstd_errors.h zdict.h SOURCES ${zstd_sources} DEFINES ZSTD_DISABLE_ASM
  GIT https://github.com/facebook/zstd TAG v1.5.4)
if(NOT YUEQI_ENGINE_ONLY)
  yueqi_compiled_library(utf8proc TERMS MIT LICENCE LICENSE.md DEBIAN libutf8proc-dev
    FOLDER . HEADERS utf8proc.h SOURCES utf8proc.c DEFINES UTF8PROC_STATIC
    GIT https://github.com/JuliaStrings/utf8proc TAG v2.8.0)
  target_compile_definitions(lib_utf8proc INTERFACE UTF8PROC_STATIC)
  yueqi_compiled_library(sqlite3 TERMS public-domain LICENCE LICENSE.md DEBIAN libsqlite3-dev
    FOLDER . HEADERS sqlite3.h SOURCES sqlite3.c DEFINES SQLITE_OMIT_LOAD_EXTENSION
    LINK Threads::Threads ${CMAKE_DL_LIBS} URL https://www.sqlite.org/2022/sqlite-amalgamation-3400100.zip)
  yueqi_compiled_library(SQLiteCpp TERMS MIT LICENCE LICENSE.txt DEBIAN libsqlitecpp-dev
    FOLDER include HEADERS SQLiteCpp/Database.h SQLiteCpp/*.h SOURCES src/*.cpp DEFINES SQLITE_OMIT_LOAD_EXTENSION
    LINK lib::sqlite3 GIT https://github.com/SRombauts/SQLiteCpp TAG 3.2.1)
  yueqi_compiled_library(pugixml TERMS MIT LICENCE LICENSE.md DEBIAN libpugixml-dev
    FOLDER src HEADERS pugixml.hpp pugiconfig.hpp SOURCES src/pugixml.cpp
    GIT https://github.com/zeux/pugixml TAG v1.13)
  yueqi_compiled_library(uchardet TERMS MPL-1.1 LICENCE COPYING DEBIAN libuchardet-dev
    FOLDER src HEADERS uchardet.h SOURCES src/*.cpp src/LangModels/*.cpp
    GIT https://gitlab.freedesktop.org/uchardet/uchardet.git TAG v0.0.7)
endif()

get_property(from_source GLOBAL PROPERTY YUEQI_LIBRARIES_FROM_SOURCE)
if(from_source)
  if(CMAKE_CROSSCOMPILING AND NOT CMAKE_C_COMPILER AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    string(REPLACE g++ gcc CMAKE_C_COMPILER ${CMAKE_CXX_COMPILER})
  endif()
  enable_language(C)
endif()

# Cross-compiles for macOS on arm64 with zig, which brings the system's headers and libc++.
set(CMAKE_SYSTEM_NAME Darwin)
set(CMAKE_SYSTEM_PROCESSOR arm64)
set(YUEQI_ZIG_TARGET aarch64-macos.11.0)
include(${CMAKE_CURRENT_LIST_DIR}/zig.cmake)
# The host's archiver cannot index Mach-O objects.
foreach(language C CXX)
  set(CMAKE_${language}_ARCHIVE_CREATE "zig ar --format=darwin qcs <TARGET> <OBJECTS>")
  set(CMAKE_${language}_ARCHIVE_APPEND "zig ar --format=darwin qs <TARGET> <OBJECTS>")
  set(CMAKE_${language}_ARCHIVE_FINISH "")
endforeach()
set(CMAKE_INSTALL_NAME_TOOL true)

# Every Mac has iconv. zig lacks only the stub that names it to the linker.
set(Iconv_IS_BUILT_IN OFF)
set(Iconv_INCLUDE_DIR ${YUEQI_ZIG_LIBRARIES}/libc/include/any-macos-any CACHE PATH "")
set(Iconv_LIBRARY ${CMAKE_CURRENT_LIST_DIR}/libiconv.tbd CACHE FILEPATH "")

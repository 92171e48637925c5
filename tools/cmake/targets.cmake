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
  endif()
  target_compile_options(${target} PRIVATE $<$<NOT:$<CONFIG:Debug>>:${level}>)
endfunction()

# Makes the current folder's sources the library yueqi_NAME. A file ending in _posix.cpp or _windows.cpp is built on
# that system only. LINK lists what the folder may include; HOT marks code that runs inside a search.
function(yueqi_library name)
  cmake_parse_arguments(ARG "HOT" "" "LINK" ${ARGN})
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  if(WIN32)
    list(FILTER sources EXCLUDE REGEX "_posix\\.cpp$")
  else()
    list(FILTER sources EXCLUDE REGEX "_windows\\.cpp$")
  endif()
  list(FILTER sources EXCLUDE REGEX "(/main|_command)\\.cpp$")
  add_library(yueqi_${name} STATIC ${sources})
  target_include_directories(yueqi_${name} PUBLIC ${PROJECT_SOURCE_DIR})
  target_link_libraries(yueqi_${name} PUBLIC ${ARG_LINK})
  if(ARG_HOT)
    yueqi_optimise(yueqi_${name} -O3 -O1)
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
endfunction()

# Makes the executable NAME from main.cpp and one *_command.cpp file per subcommand. Each such file, say
# bench_command.cpp, defines `void yueqi::add_bench_command(CLI::App&)`; the generated add_commands() calls them all.
function(yueqi_program name)
  cmake_parse_arguments(ARG "" "" "LINK" ${ARGN})
  file(GLOB commands CONFIGURE_DEPENDS *_command.cpp)
  set(declarations "")
  set(calls "")
  foreach(command IN LISTS commands)
    cmake_path(GET command STEM stem)
    string(APPEND declarations "void add_${stem}(CLI::App& app);\n")
    string(APPEND calls "  add_${stem}(app);\n")
  endforeach()
  configure_file(${PROJECT_SOURCE_DIR}/tools/cmake/commands.cpp.in ${CMAKE_CURRENT_BINARY_DIR}/commands.cpp @ONLY)
  add_executable(${name} main.cpp ${commands} ${CMAKE_CURRENT_BINARY_DIR}/commands.cpp)
  target_link_libraries(${name} PRIVATE yueqi_program ${ARG_LINK})
  # These files only parse arguments, and CLI11 takes twice as long to compile at -O2.
  yueqi_optimise(${name} -O1 -O0)
endfunction()

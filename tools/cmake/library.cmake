# libyueqi, shared and static, with its CMake package and pkg-config file. Both are linked from the objects that the
# executable has too, and show no symbol but the functions of yueqi.h.
include(CheckLinkerFlag)
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(header ${PROJECT_SOURCE_DIR}/protocol/c/yueqi.h)
set(folder ${PROJECT_BINARY_DIR}/library)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
file(READ ${header} text)
string(REGEX MATCHALL "\nYUEQI_API [^(]*" functions "${text}")
list(TRANSFORM functions REPLACE ".* " "")

# The list of exports, in the form that this system's linker takes.
if(WIN32)
  set(exports ${folder}/yueqi.def)
  list(JOIN functions "\n" text)
  set(text "EXPORTS\n${text}\n")
  set(export_options ${exports})
elseif(APPLE)
  set(exports ${folder}/yueqi.exports)
  list(JOIN functions "\n_" text)
  set(text "_${text}\n")
  set(export_options LINKER:-exported_symbols_list,${exports})
else()
  set(exports ${folder}/yueqi.map)
  set(text "{ global: ${functions}; local: *; };\n")
  # It stays loaded, since an engine that its own callback destroyed needs a moment to end its threads.
  set(export_options LINKER:--version-script=${exports} LINKER:-z,defs LINKER:-z,nodelete)
endif()
file(CONFIGURE OUTPUT ${exports} CONTENT "${text}")

add_library(yueqi_shared SHARED $<TARGET_OBJECTS:yueqi_c>)
target_link_libraries(yueqi_shared PRIVATE yueqi_session)
target_link_options(yueqi_shared PRIVATE ${export_options})
set_target_properties(yueqi_shared PROPERTIES EXPORT_NAME yueqi SOVERSION 1 LINK_DEPENDS ${exports})
set(installed yueqi_shared)

# An archive cannot hide what its members share. So the static library has one member, joined by a partial link with
# zstd and SQLite inside, whose other symbols are then made local. MinGW's linker cannot do that.
if(NOT WIN32 AND NOT APPLE)
  check_linker_flag(CXX "-r;-nostdlib;LINKER:--force-group-allocation" YUEQI_HAS_PARTIAL_LINK)
endif()
if(APPLE OR (YUEQI_HAS_PARTIAL_LINK AND CMAKE_OBJCOPY))
  add_executable(yueqi_joined $<TARGET_OBJECTS:yueqi_c>)
  target_link_libraries(yueqi_joined PRIVATE yueqi_session)
  set_target_properties(yueqi_joined PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${folder} SUFFIX .o LINKER_LANGUAGE CXX
    LINK_OPTIONS "-r;-nostdlib")
  if(APPLE)
    target_link_options(yueqi_joined PRIVATE ${export_options})
    set(hide ${CMAKE_COMMAND} -E copy $<TARGET_FILE:yueqi_joined> ${folder}/yueqi.o)
  else()
    target_link_options(yueqi_joined PRIVATE LINKER:--force-group-allocation)
    list(TRANSFORM functions PREPEND --keep-global-symbol= OUTPUT_VARIABLE kept)
    # objcopy makes one of GCC's unique symbols local only once it is weak.
    set(hide ${CMAKE_OBJCOPY} --wildcard --weaken-symbol=_Z* $<TARGET_FILE:yueqi_joined> ${folder}/yueqi.o
      COMMAND ${CMAKE_OBJCOPY} ${kept} ${folder}/yueqi.o)
  endif()
  add_custom_command(OUTPUT ${folder}/yueqi.o COMMAND ${hide} DEPENDS yueqi_joined VERBATIM)

  add_library(yueqi_static STATIC ${folder}/yueqi.o)
  set_target_properties(yueqi_static PROPERTIES EXPORT_NAME static)
  # What a C compiler leaves out of a link.
  set(runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
  list(FILTER runtime INCLUDE REGEX "^(stdc\\+\\+|c\\+\\+.*|m)$")
  list(APPEND runtime ${CMAKE_DL_LIBS})
  list(TRANSFORM runtime PREPEND -l)
  list(APPEND runtime -pthread)
  target_link_libraries(yueqi_static INTERFACE ${runtime})
  list(APPEND installed yueqi_static)
endif()

set_target_properties(${installed} PROPERTIES OUTPUT_NAME yueqi LINKER_LANGUAGE CXX)
foreach(target IN LISTS installed)
  target_include_directories(${target} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/protocol/c>)
endforeach()
add_custom_target(libyueqi)
add_dependencies(libyueqi ${installed})

# Installing follows `--target yueqi` as well as a whole build, and then only one small unit and the links are left.
install(CODE "execute_process(COMMAND [[${CMAKE_COMMAND}]] -E env --unset=DESTDIR
  [[${CMAKE_COMMAND}]] --build [[${PROJECT_BINARY_DIR}]] --target libyueqi COMMAND_ERROR_IS_FATAL ANY)")
install(TARGETS ${installed} EXPORT yueqi RUNTIME DESTINATION ${YUEQI_PROGRAM_FOLDER}
  INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(FILES ${header} TYPE INCLUDE)

set(package ${CMAKE_INSTALL_LIBDIR}/cmake/yueqi)
install(EXPORT yueqi NAMESPACE yueqi:: FILE yueqi-config.cmake DESTINATION ${package})
write_basic_package_version_file(${folder}/yueqi-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${folder}/yueqi-config-version.cmake DESTINATION ${package})

# Its paths start from its own place, since `cmake --install --prefix` comes after it is written.
file(RELATIVE_PATH to_headers ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
list(JOIN runtime " " runtime)
file(CONFIGURE OUTPUT ${folder}/yueqi.pc @ONLY CONTENT [[
libdir=${pcfiledir}/..
includedir=${libdir}/@to_headers@

Name: yueqi
Description: @PROJECT_DESCRIPTION@
Version: @PROJECT_VERSION@
Cflags: -I${includedir}
Libs: -L${libdir} -lyueqi
Libs.private: @runtime@
]])
install(FILES ${folder}/yueqi.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

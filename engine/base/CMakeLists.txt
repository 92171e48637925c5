yueqi_library(base LINK lib::fmt Threads::Threads)
set_source_files_properties(version.cpp PROPERTIES COMPILE_DEFINITIONS YUEQI_VERSION="${PROJECT_VERSION}")
# It alone holds fmt's engine.
set_source_files_properties(format.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# Joins each language's catalogues, without their comments, for catalogue.cpp. That is compiled alone, so that a program
# which translates nothing links none of them.
foreach(language zh-CN zh-TW)
  file(GLOB catalogues CONFIGURE_DEPENDS catalogues/${language}/*.po)
  add_custom_command(OUTPUT ${language}.inc DEPENDS ${catalogues} catalogues/join.cmake VERBATIM
    COMMAND ${CMAKE_COMMAND} "-DCATALOGUES=${catalogues}" -DOUTPUT=${language}.inc
      -P ${CMAKE_CURRENT_SOURCE_DIR}/catalogues/join.cmake)
  list(APPEND joined ${CMAKE_CURRENT_BINARY_DIR}/${language}.inc)
endforeach()
add_custom_target(yueqi_catalogues DEPENDS ${joined})
add_dependencies(yueqi_base yueqi_catalogues)
target_sources(yueqi_base PRIVATE ${joined})
set_source_files_properties(catalogue.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
  INCLUDE_DIRECTORIES ${CMAKE_CURRENT_BINARY_DIR})

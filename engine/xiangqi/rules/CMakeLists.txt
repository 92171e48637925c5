yueqi_library(rules HOT LINK yueqi_core)
if(CMAKE_CXX_COMPILER_ID MATCHES "Clang")
  set_source_files_properties(tables.cpp PROPERTIES COMPILE_OPTIONS -fconstexpr-steps=100000000)
endif()

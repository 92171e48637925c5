yueqi_library(board HOT LINK yueqi_base)
if(CMAKE_CXX_COMPILER_ID MATCHES "Clang")
  target_compile_options(yueqi_board PRIVATE -fconstexpr-steps=100000000)
endif()

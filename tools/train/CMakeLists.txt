yueqi_library(training HOT LINK yueqi_search yueqi_match yueqi_program)
# Without errno, square roots become vector code.
target_compile_options(yueqi_training PRIVATE -fno-math-errno -fno-trapping-math)
set(libraries yueqi_training)
if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/checkers/CMakeLists.txt)
  list(APPEND libraries yueqi_checkers_training)
endif()
yueqi_program(yueqi-train LINK ${libraries})

yueqi_library(checkers_training HOT LINK yueqi_checkers yueqi_rating yueqi_console)
# Each of these lets the learner's loops become vector code.
target_compile_options(yueqi_checkers_training PRIVATE -fno-math-errno -fno-trapping-math
  $<$<CXX_COMPILER_ID:GNU>:-fno-loop-unroll-and-jam>)

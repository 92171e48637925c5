yueqi_library(checkers_eval HOT LINK yueqi_checkers_rules)
yueqi_embed(yueqi_checkers_eval checkers_classic classic.txt)
yueqi_embed(yueqi_checkers_eval checkers_network network.yqcn)
yueqi_embed(yueqi_checkers_eval checkers_multiplayer_network crowd.yqcn)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # GCC would interleave the additions of two rows, and then fail to vectorise either.
  target_compile_options(yueqi_checkers_eval PRIVATE -fno-loop-unroll-and-jam)
endif()

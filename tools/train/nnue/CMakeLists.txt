yueqi_library(training HOT LINK yueqi_datagen yueqi_match)
# Without errno, square roots become vector code. Training need not repeat on another machine, so it may fuse
# multiply-adds. GCC would interleave the additions of two rows, and then fail to vectorise either.
target_compile_options(yueqi_training PRIVATE -fno-math-errno -fno-trapping-math -ffp-contract=fast -Wno-psabi
  $<$<CXX_COMPILER_ID:GNU>:-fno-loop-unroll-and-jam>)

yueqi_library(training HOT LINK yueqi_search yueqi_match yueqi_records yueqi_console)
# Without errno, square roots become vector code.
target_compile_options(yueqi_training PRIVATE -fno-math-errno -fno-trapping-math)

yueqi_library(training HOT LINK yueqi_search yueqi_match yueqi_records yueqi_program)
# Without errno, square roots become vector code.
target_compile_options(yueqi_training PRIVATE -fno-math-errno -fno-trapping-math)
yueqi_program(yueqi-train LINK yueqi_training yueqi_checkers_training)
install(TARGETS yueqi-train DESTINATION ${YUEQI_PROGRAM_FOLDER} OPTIONAL)

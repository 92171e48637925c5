yueqi_library(program LINK yueqi_core lib::cli11 lib::utfcpp)
yueqi_optimise(yueqi_program -O1 -O0)

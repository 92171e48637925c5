yueqi_library(program LINK yueqi_core lib::cli11)
target_compile_options(yueqi_program PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O1>)

yueqi_library(terminal LINK yueqi_protocol yueqi_records yueqi_program lib::json)
# The time goes to the search, and this compiles much faster at -O1.
target_compile_options(yueqi_terminal PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O1>)

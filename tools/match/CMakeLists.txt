yueqi_library(match LINK yueqi_protocol yueqi_records yueqi_program lib::json)
# The runner spends its time waiting for engines, and compiles much faster at -O1.
target_compile_options(yueqi_match PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O1>)

yueqi_library(tablebase LINK yueqi_rules lib::zstd)

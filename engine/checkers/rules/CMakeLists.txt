yueqi_library(checkers_rules HOT LINK yueqi_core)

yueqi_library(mate HOT LINK yueqi_rules yueqi_search_base)

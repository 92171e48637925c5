yueqi_library(search HOT LINK yueqi_rules yueqi_classic yueqi_nnue yueqi_search_base)

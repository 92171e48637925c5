yueqi_library(rating HOT LINK yueqi_search_base)

yueqi_library(rating LINK yueqi_search_base)

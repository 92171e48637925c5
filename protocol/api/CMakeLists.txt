yueqi_library(api COLD LINK yueqi_search_base)

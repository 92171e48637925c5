yueqi_library(search_base LINK yueqi_base)

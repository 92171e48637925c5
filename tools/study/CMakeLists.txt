yueqi_library(study COLD LINK yueqi_collection yueqi_match)

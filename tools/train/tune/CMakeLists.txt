yueqi_library(tuning LINK yueqi_training)

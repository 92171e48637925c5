yueqi_library(rules HOT LINK yueqi_board)

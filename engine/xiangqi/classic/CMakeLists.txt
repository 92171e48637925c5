yueqi_library(classic HOT LINK yueqi_board)

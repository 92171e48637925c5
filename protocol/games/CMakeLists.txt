yueqi_library(games COLD LINK yueqi_api yueqi_search yueqi_mate yueqi_checkers yueqi_book yueqi_notation)

yueqi_library(protocol LINK yueqi_search yueqi_checkers yueqi_book)

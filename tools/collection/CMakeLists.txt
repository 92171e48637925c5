yueqi_library(collection COLD LINK yueqi_console yueqi_games yueqi_book_build yueqi_database lib::json)

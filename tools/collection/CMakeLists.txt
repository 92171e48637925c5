yueqi_library(collection COLD LINK yueqi_display yueqi_book_build yueqi_database lib::json)

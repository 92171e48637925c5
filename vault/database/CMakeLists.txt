yueqi_library(database LINK yueqi_book yueqi_records lib::SQLiteCpp lib::utf8proc)

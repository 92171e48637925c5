yueqi_library(database LINK yueqi_book yueqi_records lib::sqlite3 lib::utf8proc)

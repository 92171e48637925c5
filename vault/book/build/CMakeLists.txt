yueqi_library(book_build LINK yueqi_book yueqi_records)

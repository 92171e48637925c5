yueqi_library(book_study LINK yueqi_book_build)

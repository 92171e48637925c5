yueqi_library(book LINK yueqi_rules lib::sqlite3)
yueqi_embed(yueqi_book default_vault default.vault)

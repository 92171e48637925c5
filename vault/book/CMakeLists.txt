yueqi_library(book LINK yueqi_records)
yueqi_embed(yueqi_book default_vault default.vault)

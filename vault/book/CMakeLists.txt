yueqi_library(book LINK yueqi_notation)
yueqi_embed(yueqi_book default_vault default.vault)

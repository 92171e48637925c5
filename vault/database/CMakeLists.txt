yueqi_library(database LINK yueqi_book yueqi_records lib::SQLiteCpp lib::utf8proc)
yueqi_embed(yueqi_database ecco_lines ecco.txt)

yueqi_library(display COLD LINK yueqi_console yueqi_records lib::utf8proc)

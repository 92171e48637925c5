yueqi_library(notes IDLE LINK yueqi_console yueqi_records)

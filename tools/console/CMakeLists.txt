yueqi_library(console COLD LINK yueqi_games yueqi_records lib::utfcpp)

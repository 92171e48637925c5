yueqi_library(console COLD LINK yueqi_games lib::utfcpp lib::utf8proc)

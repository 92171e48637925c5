yueqi_library(match COLD WITH engines LINK yueqi_rating yueqi_console yueqi_games yueqi_records lib::json)

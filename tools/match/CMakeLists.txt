yueqi_library(match COLD WITH engines LINK yueqi_rating yueqi_display lib::json)

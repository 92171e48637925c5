yueqi_library(match COLD WITH engines rating LINK yueqi_rating yueqi_display lib::json)

yueqi_library(notation LINK yueqi_rules yueqi_checkers_rules lib::utfcpp)

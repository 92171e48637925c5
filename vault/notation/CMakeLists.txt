yueqi_library(notation LINK yueqi_rules lib::utfcpp)

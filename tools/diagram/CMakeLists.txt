yueqi_library(diagram IDLE LINK yueqi_console)

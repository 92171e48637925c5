yueqi_library(c COLD LINK yueqi_session)

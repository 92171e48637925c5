yueqi_library(session COLD WITH dialects LINK yueqi_games)

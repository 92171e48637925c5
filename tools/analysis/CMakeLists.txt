yueqi_library(analysis COLD LINK yueqi_console yueqi_games yueqi_records lib::json)
yueqi_embed(yueqi_analysis review_page page.html)
yueqi_embed(yueqi_analysis review_script page.js)

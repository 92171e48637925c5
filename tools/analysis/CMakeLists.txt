yueqi_library(analysis COLD LINK yueqi_notes lib::json)
yueqi_embed(yueqi_analysis review_page page.html)
yueqi_embed(yueqi_analysis review_script page.js)
yueqi_embed(yueqi_analysis review_boards page_boards.js)

yueqi_library(collection COLD LINK yueqi_page yueqi_book_study yueqi_database lib::json)
yueqi_embed(yueqi_collection report_body games_report.html)
yueqi_embed(yueqi_collection report_style games_report.css)
yueqi_embed(yueqi_collection report_script games_report.js)

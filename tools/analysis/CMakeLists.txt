yueqi_library(analysis COLD WITH ../review LINK yueqi_display yueqi_page yueqi_database lib::json)
# The two folders make one unit, since the JSON library is slow to compile.
get_target_property(sources yueqi_analysis SOURCES)
list(FILTER sources INCLUDE REGEX "\\.cpp$")
set_source_files_properties(${sources} PROPERTIES UNITY_GROUP analysis)
yueqi_embed(yueqi_analysis review_body ../review/review.html)
yueqi_embed(yueqi_analysis review_style ../review/review.css)
yueqi_embed(yueqi_analysis review_notes ../review/review_notes.js)
yueqi_embed(yueqi_analysis review_script ../review/review.js)

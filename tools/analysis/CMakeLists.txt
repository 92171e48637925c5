yueqi_library(analysis COLD WITH ../review LINK yueqi_display lib::json)
# The two folders make one unit, since the JSON library is slow to compile.
get_target_property(sources yueqi_analysis SOURCES)
list(FILTER sources INCLUDE REGEX "\\.cpp$")
set_source_files_properties(${sources} PROPERTIES UNITY_GROUP analysis)
yueqi_embed(yueqi_analysis review_page ../review/page.html)
yueqi_embed(yueqi_analysis review_script ../review/page.js)
yueqi_embed(yueqi_analysis review_boards ../review/page_boards.js)

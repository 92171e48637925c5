yueqi_library(review LINK yueqi_terminal lib::json)
yueqi_embed(yueqi_review review_page page.html)
target_compile_options(yueqi_review PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O1>)

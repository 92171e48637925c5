yueqi_program(yueqi LINK yueqi_protocol yueqi_match yueqi_terminal yueqi_play yueqi_review)
install(TARGETS yueqi DESTINATION ${YUEQI_PROGRAM_FOLDER})

yueqi_program(yueqi LINK yueqi_session yueqi_analysis yueqi_collection yueqi_match yueqi_play yueqi_study yueqi_tablebase_tools)
install(TARGETS yueqi DESTINATION ${YUEQI_PROGRAM_FOLDER})

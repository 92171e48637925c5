yueqi_program(yueqi-train LINK yueqi_training yueqi_checkers_training)
install(TARGETS yueqi-train DESTINATION ${YUEQI_PROGRAM_FOLDER} OPTIONAL)

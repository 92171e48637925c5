yueqi_program(yueqi-train LINK yueqi_tuning yueqi_checkers_training)
install(TARGETS yueqi-train DESTINATION ${YUEQI_PROGRAM_FOLDER} OPTIONAL)

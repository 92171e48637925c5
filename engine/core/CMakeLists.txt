yueqi_library(core LINK lib::fmt Threads::Threads)
set_source_files_properties(version.cpp PROPERTIES COMPILE_DEFINITIONS YUEQI_VERSION="${PROJECT_VERSION}")

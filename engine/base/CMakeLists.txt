yueqi_library(base LINK lib::fmt Threads::Threads)
set_source_files_properties(version.cpp PROPERTIES COMPILE_DEFINITIONS YUEQI_VERSION="${PROJECT_VERSION}")
# It alone holds fmt's engine.
set_source_files_properties(format.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

yueqi_library(search HOT LINK yueqi_eval)
# One translation unit lets the compiler inline across the steps of a node.
set_target_properties(yueqi_search PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
set_source_files_properties(exchange.cpp learning.cpp move_picker.cpp node_search.cpp node_moves.cpp quiescence.cpp
  PROPERTIES UNITY_GROUP node)

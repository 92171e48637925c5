# The engine links every library whose folder is present, except the trainer's.
set(libraries yueqi_protocol)
foreach(folder match terminal play review)
  if(EXISTS ${PROJECT_SOURCE_DIR}/tools/${folder}/CMakeLists.txt)
    list(APPEND libraries yueqi_${folder})
  endif()
endforeach()
yueqi_program(yueqi LINK ${libraries})

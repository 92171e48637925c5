yueqi_library(play IDLE WITH lan LINK yueqi_display lib::asio)
if(WIN32)
  target_link_libraries(yueqi_play PRIVATE ws2_32 mswsock)
endif()
if(YUEQI_SANITIZE MATCHES thread AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # Asio has fences that ThreadSanitizer cannot follow. Only one thread ever touches a socket.
  target_compile_options(yueqi_play PRIVATE -Wno-tsan)
endif()

foreach(name grid paths sight maps)
  wits_test(${name} SOURCES model.c)
endforeach()

if(WITS_TOOLS)
  add_test(NAME nav.path_command COMMAND ${CMAKE_COMMAND} -DWITS=$<TARGET_FILE:wits_program>
    -P ${CMAKE_CURRENT_SOURCE_DIR}/path_command.cmake)
endif()

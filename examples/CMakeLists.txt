add_executable(example_guard guard.c)
wits_configure(example_guard)
target_link_libraries(example_guard PRIVATE wits::wits)
add_test(NAME examples.guard
  COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:example_guard> -DEXPECTED=guard.txt
          -P check_output.cmake
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})

if(NOT TARGET wits_program)
  return()
endif()

foreach(file contract_net.mas2j recovery.asl search.asl)
  get_filename_component(name ${file} NAME_WE)
  add_test(NAME examples.agentspeak.${name}
    COMMAND ${CMAKE_COMMAND} "-DPROGRAM=$<TARGET_FILE:wits_program>;run;${file}"
            -DEXPECTED=${name}.txt -P ../check_output.cmake
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/agentspeak)
  add_test(NAME examples.agentspeak.${name}.lint COMMAND wits_program check --strict ${file}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/agentspeak)
endforeach()

# The examples' tests, for a build of Wits itself.
add_test(NAME examples.guard
  COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:example_guard> -DEXPECTED=guard.txt
          -P check_output.cmake
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})

# What `wits new host` writes, so that it is compiled and linted like the rest.
set(starter ${PROJECT_SOURCE_DIR}/assets/new/host)
add_executable(example_starter ${starter}/main.c ${starter}/vocabulary.c)
wits_configure(example_starter)
target_compile_definitions(example_starter PRIVATE GAME_FOLDER="${starter}")
target_link_libraries(example_starter PRIVATE wits)

if(NOT TARGET wits_program)
  return()
endif()

set(tested guard.test agentspeak planning posh rules charts/shooter.test)
if(WITS_XML)
  list(APPEND tested charts/zombie.test)
endif()
add_test(NAME examples.tests COMMAND wits_program test ${tested}
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})

add_test(NAME examples.rules.drawn COMMAND wits_program test agent2.test agent2_drawn.puml
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/rules)

foreach(file contract_net.mas2j recovery.asl search.asl)
  get_filename_component(name ${file} NAME_WE)
  add_test(NAME examples.agentspeak.${name}
    COMMAND ${CMAKE_COMMAND} "-DPROGRAM=$<TARGET_FILE:wits_program>;run;${file}"
            -DEXPECTED=${name}.txt -P ../check_output.cmake
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/agentspeak)
  add_test(NAME examples.agentspeak.${name}.lint COMMAND wits_program check --strict ${file}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/agentspeak)
endforeach()

add_test(NAME examples.planning
  COMMAND ${CMAKE_COMMAND}
          "-DPROGRAM=$<TARGET_FILE:wits_program>;run;worker.goap;--script;closing_time.txt"
          -DEXPECTED=worker.txt -P ../check_output.cmake
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/planning)
add_test(NAME examples.planning.lint COMMAND wits_program check --strict worker.goap
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/planning)

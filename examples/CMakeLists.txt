add_executable(example_guard guard.c)
wits_configure(example_guard)
target_link_libraries(example_guard PRIVATE wits::wits)
add_test(NAME examples.guard
  COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:example_guard> -DEXPECTED=guard.txt
          -P check_output.cmake
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})

# What the larger examples share with their tests. They read their charts from this folder, so that
# a chart can be edited and run again without a build.
add_library(example_support STATIC host.c frogs/frog.c frogs/road.c noughts/board.c)
wits_configure(example_support)
target_include_directories(example_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(example_support PUBLIC EXAMPLES="${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(example_support PUBLIC wits::wits)

add_custom_target(example_programs)
add_dependencies(example_programs example_guard)

function(wits_example name)
  add_executable(example_${name} ${ARGN})
  wits_configure(example_${name})
  target_link_libraries(example_${name} PRIVATE example_support)
  add_dependencies(example_programs example_${name})
endfunction()

wits_example(chase chase/chase.c)
wits_example(lamp lamp/lamp.c)
wits_example(noughts noughts/noughts.c)
if(WITS_WINDOW AND TARGET wits::link)
  wits_example(frogs frogs/link.c frogs/picture.c frogs/window.c)
  target_link_libraries(example_frogs PRIVATE wits::link wits::glut wits::GL)
endif()
if(UNIX AND TARGET wits::link)
  wits_example(unseen_frogs frogs/link.c frogs/unseen.c)
  target_compile_definitions(example_unseen_frogs PRIVATE _XOPEN_SOURCE=700)
  target_link_libraries(example_unseen_frogs PRIVATE wits::link)
endif()
if(WITS_RECORD)
  wits_example(armoury armoury/armoury.c)
  target_link_libraries(example_armoury PRIVATE wits_record)
endif()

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

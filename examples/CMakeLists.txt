add_executable(example_guard guard.c)
wits_configure(example_guard)
target_link_libraries(example_guard PRIVATE wits::wits)
add_test(NAME examples.guard
  COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:example_guard> -DEXPECTED=guard.txt
          -P check_output.cmake
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})

add_library(wits_arena_test_support STATIC stage.c)
wits_configure(wits_arena_test_support)
target_link_libraries(wits_arena_test_support PUBLIC wits_test_support wits_arena)

foreach(name agentspeak bots follower items maps match perception percepts space teams weapons words)
  wits_test(${name} LIBRARIES wits_arena_test_support)
endforeach()

find_package(Threads)
if(WITS_THREADS AND CMAKE_USE_PTHREADS_INIT)
  wits_test(threads LIBRARIES wits_arena_test_support Threads::Threads)
endif()

add_library(wits_test_troupe STATIC puppet.c troupe.c)
wits_configure(wits_test_troupe)
target_link_libraries(wits_test_troupe PUBLIC wits_test_terms)

foreach(name vocabulary handles engine facts mail population schedule snapshots arguments
             perception services flood)
  wits_test(${name} LIBRARIES wits_test_troupe)
endforeach()

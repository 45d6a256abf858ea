add_library(wits_test_goap STATIC rig.c)
wits_configure(wits_test_goap)
target_link_libraries(wits_test_goap PUBLIC wits_test_terms)

foreach(name goals steps groundings snapshots errors)
  wits_test(${name} LIBRARIES wits_test_goap)
endforeach()

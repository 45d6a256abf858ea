add_library(wits_posh_rig STATIC rig.c)
wits_configure(wits_posh_rig)
target_link_libraries(wits_posh_rig PUBLIC wits_test_support)

foreach(name calling classic conditions dialects graph large lint saves syntax variables yaposh)
  wits_test(${name} LIBRARIES wits_posh_rig)
endforeach()
wits_test(random SOURCES random_plan.c LIBRARIES wits_posh_rig)

add_library(wits_ctf_test_support STATIC field.c)
wits_configure(wits_ctf_test_support)
target_link_libraries(wits_ctf_test_support PUBLIC wits_test_support wits_arena)

foreach(name bad_troops library rules stock_teams teams words)
  wits_test(${name} LIBRARIES wits_ctf_test_support)
endforeach()

wits_test(formats LIBRARIES wits_ctf_test_support wits_jgomas)

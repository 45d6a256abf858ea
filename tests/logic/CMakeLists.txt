add_library(wits_test_terms STATIC terms.c)
wits_configure(wits_test_terms)
target_link_libraries(wits_test_terms PUBLIC wits_test_support)

foreach(name bindings_save facts pack unify value)
  wits_test(${name} LIBRARIES wits_test_terms)
endforeach()

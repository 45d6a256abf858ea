foreach(name reader read_errors directives include print order read_damage)
  wits_test(${name} SOURCES listing.c random_term.c)
endforeach()

foreach(name output lists strings terms functions collections goals mind system)
  wits_test(${name} SOURCES agents.c)
endforeach()

foreach(name saves reload save_damage)
  wits_test(${name} SOURCES agents.c saving.c)
endforeach()

foreach(name cycle failure host limits lint performatives reasoning shortcuts)
  wits_test(${name} SOURCES agents.c)
endforeach()

wits_test(jgomas SOURCES agents.c)

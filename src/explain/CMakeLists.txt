add_library(wits_explain STATIC
  answer.c
  chain.c
  deeds.c
  evidence.c
  obstacles.c
  questions.c
  wording.c
)
wits_configure(wits_explain)
target_link_libraries(wits_explain PUBLIC wits_record)

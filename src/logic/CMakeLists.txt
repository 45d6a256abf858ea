target_sources(wits PRIVATE
  builder.c
  facts.c
  facts_save.c
  pack.c
  print.c
  term.c
  unify.c
  value.c
)

target_sources(wits PRIVATE
  bindings_save.c
  builder.c
  facts.c
  facts_save.c
  fields.c
  pack.c
  print.c
  term.c
  unify.c
  value.c
)

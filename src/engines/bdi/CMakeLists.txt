target_sources(wits PRIVATE
  draft.c
  include.c
  lexer.c
  order.c
  patterns.c
  print.c
  read_errors.c
  read_file.c
  read_literals.c
  read_plans.c
  read_steps.c
  read_terms.c
  reader.c
)

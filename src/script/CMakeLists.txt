add_library(wits_script STATIC
  cast.c
  happening.c
  machines.c
  plans.c
  project.c
  project_words.c
  reload.c
  run.c
  runner.c
  scanner.c
  script.c
  shelf.c
  stage.c
  unused.c
)
wits_configure(wits_script)
target_link_libraries(wits_script PUBLIC wits wits_record)

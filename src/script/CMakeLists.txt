add_library(wits_script STATIC
  happening.c
  run.c
  scanner.c
  script.c
  stage.c
  unused.c
)
wits_configure(wits_script)
target_link_libraries(wits_script PUBLIC wits)

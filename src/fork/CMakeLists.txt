add_library(wits_fork STATIC
  deeds.c
  edits.c
  fork.c
)
wits_configure(wits_fork)
target_link_libraries(wits_fork PUBLIC wits_arena wits_replay)

add_library(wits_puzzles STATIC
  blocks.c
  shooter.c
  sokoban.c
)
wits_configure(wits_puzzles)
target_link_libraries(wits_puzzles PUBLIC wits)

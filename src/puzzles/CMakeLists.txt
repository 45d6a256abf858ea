add_library(wits_puzzles STATIC
  blocks.c
  builtins.c
  scene.c
  scene_blocks.c
  scene_sokoban.c
  shooter.c
  sokoban.c
)
wits_configure(wits_puzzles)
target_link_libraries(wits_puzzles PUBLIC wits wits_arena)

target_sources(wits PRIVATE
  distances.c
  grid.c
  jump_search.c
  map.c
  map_jgomas.c
  map_moving_ai.c
  map_reader.c
  pathfinder.c
  regions.c
  scenarios.c
  sight.c
  smooth.c
)

target_sources(wits_edit PRIVATE edit/cells.c edit/language.c)

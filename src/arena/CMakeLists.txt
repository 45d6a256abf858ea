set(assets ${PROJECT_SOURCE_DIR}/assets)
set(asset_table ${CMAKE_CURRENT_BINARY_DIR}/asset_table.c)
file(GLOB_RECURSE asset_files CONFIGURE_DEPENDS ${assets}/*)
file(GLOB example_files LIST_DIRECTORIES false CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/examples/*/*)
add_custom_command(OUTPUT ${asset_table}
  COMMAND ${CMAKE_COMMAND} -DASSETS=${assets} -DROOT=${PROJECT_SOURCE_DIR} -DOUTPUT=${asset_table}
          -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake
  DEPENDS embed.cmake ${asset_files} ${example_files}
  COMMENT "Embedding the built-in maps, teams and examples"
  VERBATIM)

add_library(wits_arena
  ${asset_table}
  archive.c
  assets.c
  district.c
  games.c
  landmarks.c
  lineup.c
  match.c
  motion.c
  perception.c
  prints.c
  route.c
  step.c
  terrain.c
  view.c
  words.c
  world.c
  games/deathmatch/actions.c
  games/deathmatch/damage.c
  games/deathmatch/deathmatch.c
  games/deathmatch/gunner.c
  games/deathmatch/items.c
  games/deathmatch/layout.c
  games/deathmatch/orders.c
  games/deathmatch/percepts.c
  games/deathmatch/pilot.c
  games/deathmatch/senses.c
  games/deathmatch/shots.c
  games/deathmatch/tables.c
  games/deathmatch/walker.c
)
add_library(wits::arena ALIAS wits_arena)
wits_configure(wits_arena)
target_link_libraries(wits_arena PUBLIC wits)

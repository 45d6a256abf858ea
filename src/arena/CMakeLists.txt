set(assets ${PROJECT_SOURCE_DIR}/assets)
set(asset_table ${CMAKE_CURRENT_BINARY_DIR}/asset_table.c)
file(GLOB_RECURSE asset_files CONFIGURE_DEPENDS ${assets}/*)
file(GLOB example_files LIST_DIRECTORIES false CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/examples/*/*)
add_custom_command(OUTPUT ${asset_table}
  COMMAND ${CMAKE_COMMAND} -DASSETS=${assets} -DROOT=${PROJECT_SOURCE_DIR} -DOUTPUT=${asset_table}
          -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake
  DEPENDS embed.cmake ${asset_files} ${example_files}
          ${PROJECT_SOURCE_DIR}/docs/agentspeak-library.md
  COMMENT "Embedding the built-in maps, teams and examples"
  VERBATIM)

add_library(wits_arena STATIC
  ${asset_table}
  archive.c
  assets.c
  controls.c
  district.c
  fence.c
  games.c
  input_reader.c
  inputs.c
  landmarks.c
  library.c
  lineup.c
  marks.c
  match.c
  motion.c
  offers.c
  overwork.c
  perception.c
  player.c
  prints.c
  purpose.c
  recruiter.c
  reloads.c
  reports.c
  revision.c
  route.c
  step.c
  survey.c
  terrain.c
  view.c
  words.c
  world.c
  games/ctf/actions.c
  games/ctf/combat.c
  games/ctf/ctf.c
  games/ctf/detour.c
  games/ctf/flag.c
  games/ctf/layout.c
  games/ctf/manager.c
  games/ctf/messages.c
  games/ctf/mix.c
  games/ctf/muster.c
  games/ctf/packs.c
  games/ctf/papers.c
  games/ctf/percepts.c
  games/ctf/person.c
  games/ctf/pilot.c
  games/ctf/senses.c
  games/ctf/shell.c
  games/ctf/sight.c
  games/ctf/walking.c
  games/ctf/way_ahead.c
  games/deathmatch/actions.c
  games/deathmatch/damage.c
  games/deathmatch/deathmatch.c
  games/deathmatch/gunner.c
  games/deathmatch/items.c
  games/deathmatch/layout.c
  games/deathmatch/orders.c
  games/deathmatch/percepts.c
  games/deathmatch/person.c
  games/deathmatch/pilot.c
  games/deathmatch/places.c
  games/deathmatch/senses.c
  games/deathmatch/shots.c
  games/deathmatch/tables.c
  games/deathmatch/target.c
  games/deathmatch/walker.c
  games/stealth/board.c
  games/stealth/deeds.c
  games/stealth/inputs.c
  games/stealth/percepts.c
  games/stealth/stealth.c
  games/stealth/trail.c
  games/stealth/words.c
  games/workers/economy.c
  games/workers/inputs.c
  games/workers/offers.c
  games/workers/orders.c
  games/workers/percepts.c
  games/workers/words.c
  games/workers/work.c
  games/workers/workers.c
)
wits_configure(wits_arena)
target_link_libraries(wits_arena PUBLIC wits)
# For realpath.
set_source_files_properties(fence.c PROPERTIES
  COMPILE_DEFINITIONS "_DEFAULT_SOURCE;_DARWIN_C_SOURCE")

# All but main() and the commands, so that tests can link it.
add_library(wits_cli STATIC
  command.c
  drawing.c
  drawing_dot.c
  drawing_mermaid.c
  fork_report.c
  games.c
  glossary.c
  help.c
  live_edits.c
  live_match.c
  moment_json.c
  output.c
  pddl_files.c
  places.c
  plan_report.c
  scoreboard.c
  system_help.c
  terminal/canvas.c
  terminal/dashboard.c
  terminal/overhead.c
  terminal/paragraph.c
  terminal/player.c
  terminal/recent.c
  test_report.c
  test_report_junit.c
  test_report_tap.c
  trace_file.c
)
wits_configure(wits_cli)
target_link_libraries(wits_cli PUBLIC wits_arena wits_explain wits_fork wits_jgomas wits_puzzles
  wits_replay wits_scaffold wits_script wits_server)

add_executable(wits_program
  check.c
  graph.c
  list.c
  machine_json.c
  main.c
  match.c
  new.c
  new_primitive.c
  path.c
  plan.c
  puzzle.c
  relays.c
  run.c
  studio.c
  test.c
  validate.c
  view.c
  why.c
)
wits_configure(wits_program)
set_target_properties(wits_program PROPERTIES
  OUTPUT_NAME wits RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(wits_program PRIVATE wits_cli)

if(WIN32)
  enable_language(RC)
  target_sources(wits_program PRIVATE start_windows.c wits.rc)
  # The stack that it has on other systems.
  target_link_options(wits_program PRIVATE LINKER:--stack,8388608)
endif()

if(TARGET wits_tournament)
  target_sources(wits_program PRIVATE compare.c contest.c standings_table.c tournament.c)
  target_link_libraries(wits_program PRIVATE wits_tournament)
else()
  target_sources(wits_program PRIVATE tournament_absent.c)
endif()

add_library(wits_server STATIC
  breakpoint_hits.c
  breakpoint_places.c
  breakpoints.c
  brief.c
  catalogue.c
  condition_judge.c
  condition_names.c
  condition_read.c
  console.c
  console_agent.c
  console_match.c
  definitions.c
  dispatch.c
  edits.c
  event_log.c
  export.c
  file_subject.c
  files.c
  findings.c
  folder.c
  frame_json.c
  gate.c
  lighting.c
  lookups.c
  map_palette.c
  maps.c
  match_subject.c
  matches.c
  minds.c
  moments.c
  page.c
  page_writer.c
  params.c
  picture.c
  picture_json.c
  plan_files.c
  plan_run.c
  plan_states.c
  plans.c
  platform_${WITS_SYSTEM}.c
  playhead.c
  playing.c
  primitives.c
  reasons.c
  reloading.c
  retakes.c
  series.c
  serving.c
  standing_json.c
  studio.c
  subject.c
  symbols.c
  symbols_described.c
  tabs.c
  texts.c
  thoughts.c
  tokens.c
  topics.c
  vocabularies.c
  watching.c
  workbench.c
)
wits_configure(wits_server)
set_source_files_properties(platform_posix.c PROPERTIES
  COMPILE_DEFINITIONS "_DEFAULT_SOURCE;_DARWIN_C_SOURCE")
find_package(Threads REQUIRED)
target_link_libraries(wits_server PUBLIC wits_arena wits_edit wits_explain wits_fork
                                         wits_script wits_scaffold wits_replay wits_toolkit
                                  PRIVATE Threads::Threads wits::z)

target_link_libraries(wits_server PUBLIC wits_puzzles)

if(WIN32)
  target_link_libraries(wits_server PRIVATE bcrypt)
endif()

if(TARGET wits::civetweb)
  target_sources(wits_server PRIVATE connection.c listener.c)
  target_link_libraries(wits_server PRIVATE wits::civetweb)
else()
  target_sources(wits_server PRIVATE listener_absent.c)
endif()

if(TARGET wits_page)
  target_link_libraries(wits_server PRIVATE wits_page)
else()
  target_sources(wits_server PRIVATE page_absent.c)
endif()

add_library(wits_link STATIC host_reload.c host_subject.c link.c)
wits_configure(wits_link)
target_link_libraries(wits_link PUBLIC wits_record PRIVATE wits_server)

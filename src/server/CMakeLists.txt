add_library(wits_server STATIC
  frame_json.c
  starter.c
)
wits_configure(wits_server)
target_link_libraries(wits_server PUBLIC wits_arena wits_replay wits_toolkit)

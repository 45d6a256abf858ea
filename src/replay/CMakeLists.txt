add_library(wits_replay STATIC
  chunks.c
  contents.c
  recorder.c
  records.c
  replay.c
)
wits_configure(wits_replay)
target_link_libraries(wits_replay PUBLIC wits PRIVATE wits::zstd)

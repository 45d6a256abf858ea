# Thoughts alone. A game links this, so it needs nothing of the arena.
add_library(wits_record STATIC
  chunks.c
  diary.c
  diary_read.c
  diary_write.c
  journal.c
  journal_chunks.c
  moment.c
  record.c
  recording.c
  records.c
  rosters.c
)
wits_configure(wits_record)
target_link_libraries(wits_record PUBLIC wits)
if(TARGET wits::zstd)
  target_sources(wits_record PRIVATE compression_zstd.c)
  target_link_libraries(wits_record PRIVATE wits::zstd)
else()
  target_sources(wits_record PRIVATE compression_stored.c)
endif()

if(WITS_TOOLS)
  add_library(wits_replay STATIC
    contents.c
    recorder.c
    replay.c
  )
  wits_configure(wits_replay)
  target_link_libraries(wits_replay PUBLIC wits_record)
endif()

wits_test(replay SOURCES recording.c LIBRARIES wits_replay wits_arena)
wits_test(damage SOURCES recording.c LIBRARIES wits_replay wits_arena)

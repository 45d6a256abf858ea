wits_test(why SOURCES game.c LIBRARIES wits_explain)
wits_test(recorder SOURCES game.c ../replay/recording.c LIBRARIES wits_explain wits_replay wits_arena)

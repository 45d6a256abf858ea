wits_test(random SOURCES random_task.c rig.c)
wits_test(reader SOURCES rig.c)
wits_test(tasks SOURCES rig.c)
wits_test(large SOURCES rig.c)

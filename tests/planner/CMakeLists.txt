wits_test(random SOURCES random_task.c rig.c)

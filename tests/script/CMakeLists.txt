wits_test(script LIBRARIES wits_script)
wits_test(run LIBRARIES wits_script)
wits_test(project LIBRARIES wits_script)
wits_test(suite LIBRARIES wits_script)

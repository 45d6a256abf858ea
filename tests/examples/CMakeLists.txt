if(NOT WITS_XML)
  return()
endif()

wits_test(bots LIBRARIES wits_arena_test_support example_support)
wits_test(worlds LIBRARIES example_support)

if(NOT UNIX)
  return()
endif()

wits_test(programs LIBRARIES wits_program_test_support example_support)
target_compile_definitions(test_examples_programs PRIVATE BUILT="$<TARGET_FILE_DIR:example_lamp>")
add_dependencies(test_examples_programs example_chase example_lamp example_noughts)

find_program(WITS_XVFB_RUN xvfb-run)
wits_find(X11 X11/Xlib.h)
if(WITS_WINDOW AND WITS_XVFB_RUN AND TARGET wits::X11)
  wits_test(window LIBRARIES wits::X11 LAUNCHER ${WITS_XVFB_RUN} -a -s "-screen 0 1280x800x24 -noreset")
  target_compile_definitions(test_examples_window PRIVATE _XOPEN_SOURCE=700
    FROGS="$<TARGET_FILE:example_frogs>")
  add_dependencies(test_examples_window example_frogs)
endif()

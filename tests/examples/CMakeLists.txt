if(NOT WITS_XML)
  return()
endif()

wits_test(bots LIBRARIES wits_arena_test_support example_support)
wits_test(worlds LIBRARIES example_support)

if(NOT UNIX)
  return()
endif()

wits_test(programs SOURCES ../cli/program.c LIBRARIES example_support wits::jansson)
target_compile_definitions(test_examples_programs PRIVATE _XOPEN_SOURCE=700 _DEFAULT_SOURCE
  _DARWIN_C_SOURCE WITS_PROGRAM="$<TARGET_FILE:wits_program>"
  BUILT="$<TARGET_FILE_DIR:example_lamp>")
add_dependencies(test_examples_programs wits_program example_chase example_lamp example_noughts)

find_program(WITS_XVFB_RUN xvfb-run)
wits_find(X11 X11/Xlib.h)
if(WITS_WINDOW AND WITS_XVFB_RUN AND TARGET wits::X11)
  wits_test(window LIBRARIES wits::X11 LAUNCHER ${WITS_XVFB_RUN} -a -s "-screen 0 1280x800x24 -noreset")
  target_compile_definitions(test_examples_window PRIVATE _XOPEN_SOURCE=700
    FROGS="$<TARGET_FILE:example_frogs>")
  add_dependencies(test_examples_window example_frogs)
endif()

# These run the built program, each in a folder of its own.
if(UNIX)
  if(WITS_XML)
    set(optional charts)
  endif()
  foreach(name usage brains agentspeak graph matches planning rules terminal ctf viewers editing
      watcher why mixing testing starters saving drafts writes ${optional})
    wits_test(${name} SOURCES program.c LIBRARIES wits::jansson)
    target_compile_definitions(test_cli_${name} PRIVATE _XOPEN_SOURCE=700 _DEFAULT_SOURCE
      _DARWIN_C_SOURCE WITS_PROGRAM="$<TARGET_FILE:wits_program>")
    add_dependencies(test_cli_${name} wits_program)
  endforeach()
  include(package.cmake)
  target_compile_definitions(test_cli_saving PRIVATE ARMOURY="$<TARGET_FILE:example_armoury>")
  add_dependencies(test_cli_saving example_armoury)
  target_link_libraries(test_cli_watcher PRIVATE wits_cli)
  target_link_libraries(test_cli_editing PRIVATE wits_replay wits_arena)
  if(WITS_XML AND WITS_DUKTAPE)
    target_compile_definitions(test_cli_charts PRIVATE WITS_TEST_DUKTAPE)
  endif()
endif()

wits_test(dashboard LIBRARIES wits_cli)
wits_test(vocabulary_file LIBRARIES wits_cli)

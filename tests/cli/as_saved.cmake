wits_test(as_saved SOURCES program.c LIBRARIES wits::jansson wits_edit)
target_compile_definitions(test_cli_as_saved PRIVATE _XOPEN_SOURCE=700 _DEFAULT_SOURCE
  _DARWIN_C_SOURCE WITS_PROGRAM="$<TARGET_FILE:wits_program>" CMAKE_PROGRAM="${CMAKE_COMMAND}"
  $<$<BOOL:${WITS_XML}>:WITS_TEST_XML> $<$<TARGET_EXISTS:wits_tournament>:WITS_TEST_TOURNAMENT>)
add_dependencies(test_cli_as_saved wits_program)
# tests/base compiles the locale.
set_tests_properties(cli.as_saved PROPERTIES ENVIRONMENT LOCPATH=${PROJECT_BINARY_DIR}/tests/base)

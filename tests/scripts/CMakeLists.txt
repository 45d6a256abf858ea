# test_checks.sh needs the linters' tools, so `make lint` runs that one.
if(UNIX)
  add_test(NAME scripts.configure COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/test_configure.sh)
  add_test(NAME scripts.setup COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/test_setup.sh)
endif()

# Fails unless PROGRAM, a command as a list, succeeds and prints exactly the file EXPECTED.
execute_process(COMMAND ${PROGRAM} RESULT_VARIABLE status OUTPUT_VARIABLE got ERROR_VARIABLE got)
file(READ ${EXPECTED} expected)
if(NOT status EQUAL 0 OR NOT got STREQUAL expected)
  message(FATAL_ERROR "${PROGRAM} gave ${status}:\n${got}\nbut should print:\n${expected}")
endif()

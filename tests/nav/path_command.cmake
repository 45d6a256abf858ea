# Runs `wits path` as a user would. WITS is the program.

# `output` is all of standard output, and `complaint` a pattern for standard error.
function(expect arguments status output complaint)
  separate_arguments(words UNIX_COMMAND "${arguments}")
  execute_process(COMMAND ${WITS} path ${words} WORKING_DIRECTORY ${CMAKE_CURRENT_LIST_DIR}
    RESULT_VARIABLE got_status OUTPUT_VARIABLE got_output ERROR_VARIABLE got_complaint)
  if(NOT got_status EQUAL status OR NOT got_output STREQUAL output
     OR NOT got_complaint MATCHES "${complaint}")
    message(SEND_ERROR "wits path ${arguments} gave ${got_status}:\n${got_output}${got_complaint}")
  endif()
endfunction()

set(across "yard.map --from 0,4 --to 7,4")
expect("${across} --draw" 0 [[
........
...o*o..
..*.#.*.
.*..#..o
S...#..G
10.071068
0,4 3,1 5,1 7,3 7,4
]] "^$")
expect("${across} --smooth" 0 "9.848192\n0,4 3,1 5,1 7,4\n" "^$")
expect("yard.map --from 0,0 --to 7,0 --json" 0 [=[
{"from": [0, 0], "to": [7, 0], "length": 7, "waypoints": [[0, 0], [7, 0]]}
]=] "^$")
expect("yard.map --scenarios yard.map.scen" 0 "10.071068\nnone\n0.000000\n" "^$")

expect("yard.map --from 0,4 --to 4,4" 3 "none\n" "the goal 4,4 is a wall; the nearest .* 3,4")
expect("yard.map --from 4,4 --to 0,0 --json" 3 [=[
{"from": [4, 4], "to": [0, 0], "length": null, "waypoints": []}
]=] "the start 4,4 is a wall")
expect("yard.map --from 0,4 --to 8,4 --draw" 1 "" "8,4 is off the map, .* to 7,4")
expect("yard.map --scenarios yard.map" 1 "" "^yard.map:1:1: error: .*bad-scenario")
expect("absent.map --from 0,0 --to 1,1" 1 "" "^absent.map: error: .*file-not-found")

expect("yard.map --from 0,4" 2 "" "give both")
expect("yard.map --from 0,4 --to 7.5,4" 2 "" "--to needs a column and a row")
expect("${across} --scenarios yard.map.scen" 2 "" "cannot go with")
expect("${across} --radius 0.1" 2 "" "without --smooth")
expect("${across} --draw --json" 2 "" "not both")

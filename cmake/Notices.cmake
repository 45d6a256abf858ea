# Writes notices.txt: the licences of what is compiled into the libraries.
set(notices "Wits is under the MIT licence. It holds no one else's code, apart from what follows.\n")
if(WITS_DUKTAPE)
  file(READ ${WITS_DUKTAPE_DIR}/duktape.h opening LIMIT 4000)
  string(REGEX MATCH "Copyright \\(c\\)[^/]*(/[^\n][^/]*)*" licence "${opening}")
  string(REGEX REPLACE "\n \\* *" "\n" licence "${licence}")
  string(APPEND notices "\nDuktape (MIT licence)\n\n${licence}")
endif()
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/notices.txt CONTENT "${notices}" @ONLY)

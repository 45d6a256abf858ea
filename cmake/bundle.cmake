# Run as the tarball is made. Copies the libraries that `program` needs beyond libc into the folder
# `libraries`, and their licences into `notices`.
file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${program} RESOLVED_DEPENDENCIES_VAR needed
     PRE_EXCLUDE_REGEXES "^(ld-linux.*|lib(c|m|dl|rt|pthread|gcc_s|stdc\\+\\+))\\.so")
foreach(library ${needed})
  file(INSTALL ${library} DESTINATION ${CMAKE_INSTALL_PREFIX}/${libraries} FOLLOW_SYMLINK_CHAIN)
  file(REAL_PATH ${library} real)
  cmake_path(GET real FILENAME name)
  execute_process(COMMAND dpkg-query --search */${name} OUTPUT_VARIABLE owner ERROR_QUIET)
  string(REGEX MATCH "^[^:]+" package "${owner}")
  if(EXISTS /usr/share/doc/${package}/copyright)
    file(INSTALL /usr/share/doc/${package}/copyright RENAME ${package}.txt TYPE FILE
         DESTINATION ${CMAKE_INSTALL_PREFIX}/${notices})
  else()
    message(WARNING "No licence was found for ${library}: add it before you pass the tarball on.")
  endif()
endforeach()

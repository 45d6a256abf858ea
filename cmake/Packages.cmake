# What goes with the program, and the .deb and .tar.gz that CPack makes of it all.
set(data ${CMAKE_INSTALL_DATADIR})
set(bundled_folder ${CMAKE_INSTALL_LIBDIR}/wits)

install(TARGETS wits_program)
install(DIRECTORY assets/ DESTINATION ${data}/wits/games)
install(DIRECTORY docs examples TYPE DOC PATTERN *.cmake EXCLUDE)
install(FILES README.md TYPE DOC)
if(TARGET wits_mpi)
  # Only on request, so that no package needs MPI. The program looks for it at this place.
  install(TARGETS wits_mpi LIBRARY DESTINATION ${CMAKE_INSTALL_BINDIR}/../lib/wits
          COMPONENT mpi EXCLUDE_FROM_ALL)
endif()
if(TARGET wits_page)
  install(FILES ${PROJECT_BINARY_DIR}/studio/page/notices.txt
          DESTINATION ${CMAKE_INSTALL_DOCDIR}/third-party RENAME studio.txt)
endif()
add_dependencies(shipped wits_program)

function(wits_install_help form destination name)
  set(file ${PROJECT_BINARY_DIR}/package/wits.${form})
  add_custom_command(OUTPUT ${file} COMMAND wits_program help --format ${form} > ${file}
                     DEPENDS wits_program COMMENT "Writing the help for ${form}")
  add_custom_target(help_for_${form} ALL DEPENDS ${file})
  add_dependencies(shipped help_for_${form})
  install(FILES ${file} DESTINATION ${destination} RENAME ${name})
endfunction()

if(UNIX AND NOT CMAKE_CROSSCOMPILING)
  wits_install_help(man ${CMAKE_INSTALL_MANDIR}/man1 wits.1)
  wits_install_help(bash ${data}/bash-completion/completions wits)
  wits_install_help(zsh ${data}/zsh/vendor-completions _wits)
  wits_install_help(fish ${data}/fish/vendor_completions.d wits.fish)
endif()

if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  # The tarball brings the system's libraries along. An old-style RPATH serves theirs too.
  file(RELATIVE_PATH from_program /${CMAKE_INSTALL_BINDIR} /${bundled_folder})
  set_target_properties(wits_program PROPERTIES INSTALL_RPATH $ORIGIN/${from_program})
  target_link_options(wits_program PRIVATE LINKER:--disable-new-dtags)
  install(CODE "set(program \"$<TARGET_FILE:wits_program>\")
    set(libraries ${bundled_folder})
    set(notices ${CMAKE_INSTALL_DOCDIR}/third-party)
    include(\"${PROJECT_SOURCE_DIR}/cmake/bundle.cmake\")" COMPONENT bundled EXCLUDE_FROM_ALL)
endif()

set(CPACK_GENERATOR TGZ)
if(EXISTS /etc/debian_version AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
  list(APPEND CPACK_GENERATOR DEB)
endif()
string(TOLOWER wits-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}
       CPACK_PACKAGE_FILE_NAME)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PACKAGE_CONTACT "The Wits maintainers")
set(CPACK_PACKAGE_DESCRIPTION "Wits runs state machines, POSH plans, rule networks, a PDDL planner \
and\nAgentSpeak agents behind one C API. This has the libraries and their headers,\nthe command line, \
the arena and the browser studio.")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PROJECT_CONFIG_FILE ${PROJECT_SOURCE_DIR}/cmake/cpack.cmake)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY >=)
set(CPACK_SOURCE_GENERATOR "")
include(CPack)

# Defines the target wits::NAME if the library and its header are installed.
function(wits_find name header)
  find_path(WITS_${name}_INCLUDE_DIR ${header})
  if(WITS_STATIC_DEPENDENCIES)
    find_library(WITS_${name}_LIBRARY lib${name}.a)
  endif()
  find_library(WITS_${name}_LIBRARY ${name})
  if(WITS_${name}_INCLUDE_DIR AND WITS_${name}_LIBRARY)
    add_library(wits::${name} UNKNOWN IMPORTED)
    set_target_properties(wits::${name} PROPERTIES
      IMPORTED_LOCATION ${WITS_${name}_LIBRARY}
      INTERFACE_INCLUDE_DIRECTORIES ${WITS_${name}_INCLUDE_DIR})
  endif()
endfunction()

if(WITS_XML)
  wits_find(expat expat.h)
  if(NOT TARGET wits::expat)
    message(WARNING "Leaving SCXML and XMI out: they need expat "
                    "(on Debian, libexpat1-dev; 'make' installs it).")
    set(WITS_XML OFF)
  endif()
endif()

if(WITS_DUKTAPE)
  find_path(WITS_DUKTAPE_DIR duktape.c PATHS ${CMAKE_SYSTEM_PREFIX_PATH} PATH_SUFFIXES share/duktape
            DOC "The folder that holds duktape.c, duktape.h and duk_config.h")
  if(NOT WITS_DUKTAPE_DIR)
    message(WARNING "Leaving full ECMAScript out: it needs Duktape's source "
                    "(on Debian, duktape-dev; 'make' installs it).")
    set(WITS_DUKTAPE OFF)
  endif()
endif()

if(WITS_RECORD OR WITS_TOOLS)
  wits_find(zstd zstd.h)
  set(WITS_RECORD ON)
  if(NOT TARGET wits::zstd)
    message(STATUS "Recordings will not be compressed: that needs zstd (on Debian, libzstd-dev).")
  endif()
endif()

if(WITS_TOOLS)
  wits_find(jansson jansson.h)
  wits_find(z zlib.h)
  if(NOT TARGET wits::jansson)
    message(STATUS "Using the spare JSON code in place of jansson (on Debian, libjansson-dev).")
  endif()
  if(NOT TARGET wits::z)
    message(WARNING "Building the library alone: the command line needs zlib "
                    "(on Debian, zlib1g-dev or libz-mingw-w64-dev; 'make' installs the first).")
    set(WITS_TOOLS OFF)
  endif()
endif()

if(WITS_TOOLS AND WITS_STUDIO)
  find_program(WITS_NODE NAMES node nodejs)
  if(NOT WITS_NODE OR NOT EXISTS ${PROJECT_SOURCE_DIR}/studio/node_modules/esbuild)
    message(WARNING "Leaving the studio's page out: it needs Node and its npm packages "
                    "('make' installs them).")
    set(WITS_STUDIO OFF)
  endif()
endif()

if(WITS_TOOLS)
  wits_find(civetweb civetweb.h)
  if(NOT TARGET wits::civetweb)
    message(WARNING "Leaving the studio's server out: it needs civetweb "
                    "(on Debian, libcivetweb-dev; 'make' installs it).")
  endif()
endif()

if(WITS_TOOLS)
  wits_find(sqlite3 sqlite3.h)
  wits_find(archive archive.h)
  if(NOT TARGET wits::sqlite3)
    message(WARNING "Leaving tournaments out: they need SQLite "
                    "(on Debian, libsqlite3-dev; 'make' installs it).")
  elseif(NOT TARGET wits::archive)
    message(WARNING "Leaving zipped entries out of tournaments: they need libarchive "
                    "(on Debian, libarchive-dev; 'make' installs it).")
  endif()
  if(WITS_MPI AND UNIX AND NOT CMAKE_CROSSCOMPILING AND TARGET wits::sqlite3)
    find_package(MPI QUIET COMPONENTS C)
    # Its target is defined even when it is not found.
    if(NOT MPI_C_FOUND)
      message(STATUS "Leaving MPI out of tournaments ('scripts/setup.sh mpi' installs it).")
    endif()
  endif()
endif()

if(WITS_TESTS)
  wits_find(cmocka cmocka.h)
  if(NOT TARGET wits::cmocka)
    message(STATUS "Leaving the tests out: they need cmocka (on Debian, libcmocka-dev).")
  endif()
endif()

if(WITS_TESTS AND WITS_WINDOW)
  wits_find(glut GL/freeglut.h)
  wits_find(GL GL/gl.h)
  if(NOT TARGET wits::glut OR NOT TARGET wits::GL)
    message(STATUS "Leaving the frogs' window out: it needs freeglut "
                   "('scripts/setup.sh window' installs it).")
    set(WITS_WINDOW OFF)
  endif()
endif()

if(WITS_PYTHON)
  find_package(Python3 3.10 QUIET COMPONENTS Interpreter Development.Module)
  # Python itself has no sanitizers, so it could not load such a build.
  if(WITS_SANITIZE)
    set(WITS_PYTHON OFF)
  elseif(NOT Python3_Development.Module_FOUND)
    message(STATUS "Leaving the Python package out: it needs the headers of Python 3.10 or later "
                   "(on Debian, python3-dev).")
    set(WITS_PYTHON OFF)
  endif()
endif()

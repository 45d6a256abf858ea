# The libraries that are shipped, each with its headers and what it needs.
include(cmake/Shipping.cmake)

set(system_needs)
if(UNIX)
  list(APPEND system_needs m)
  if(WITS_THREADS)
    list(APPEND system_needs pthread)
  endif()
endif()

set(core_needs ${system_needs})
set(core_helpers)
if(WITS_XML)
  list(APPEND core_needs expat)
endif()
if(WITS_DUKTAPE)
  list(APPEND core_helpers wits_duktape)
endif()
wits_ship(wits DESCRIPTION "${PROJECT_DESCRIPTION}"
  HEADERS wits.h agentspeak.h base.h brain.h crowd.h facts.h inspect.h mail.h nav.h perception.h
          planner.h services.h snapshot.h value.h vocabulary.h
  HELPERS ${core_helpers} NEEDS ${core_needs})

if(TARGET wits_arena)
  wits_ship(wits_arena DESCRIPTION "Deterministic matches between brains"
    HEADERS arena.h HELPERS wits_base USES wits NEEDS ${system_needs})
endif()

set(record_needs)
if(TARGET wits::zstd)
  set(record_needs zstd)
endif()
if(TARGET wits_record)
  wits_ship(wits_record DESCRIPTION "Traces and a flight recorder for a game's agents"
    HEADERS record.h HELPERS wits_base USES wits NEEDS ${record_needs} ${system_needs})
endif()

if(TARGET wits_program)
  # It works within the engines' readers, so it takes a private copy of them.
  wits_ship(wits_edit DESCRIPTION "Visual edits of brains, as splices of their text"
    HEADERS edit.h HELPERS wits ${core_helpers} wits USES wits NEEDS ${core_needs})
endif()

# Puts the tools' archives that `target` calls into `rooms`, each before those that it calls.
function(wits_list_rooms target)
  get_target_property(called ${target} LINK_LIBRARIES)
  list(FILTER called INCLUDE REGEX "^wits_")
  list(REMOVE_ITEM called wits_edit)
  foreach(room ${called})
    if(NOT room IN_LIST rooms)
      wits_list_rooms(${room})
      list(PREPEND rooms ${room})
    endif()
  endforeach()
  set(rooms ${rooms} PARENT_SCOPE)
endfunction()

if(TARGET wits_link)
  # The link is the studio's whole server, so it takes every room below that.
  set(rooms wits_base)
  wits_list_rooms(wits_link)
  set(link_needs ${record_needs} z)
  foreach(name jansson civetweb)
    if(TARGET wits::${name})
      list(APPEND link_needs ${name})
    endif()
  endforeach()
  if(WIN32)
    list(APPEND link_needs bcrypt)
  else()
    list(APPEND link_needs m pthread)
  endif()
  wits_ship(wits_link DESCRIPTION "Lets the studio attach to a game"
    HEADERS link.h HELPERS ${rooms} USES wits_edit wits_record wits NEEDS ${link_needs})
endif()

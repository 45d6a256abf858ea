foreach(name grid paths sight maps)
  wits_test(${name} SOURCES model.c)
endforeach()

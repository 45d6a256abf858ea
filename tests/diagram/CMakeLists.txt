if(WITS_XML)
  wits_test(xml)
endif()

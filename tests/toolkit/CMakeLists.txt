# One test, against jansson and against what stands in for it.
if(TARGET wits::jansson)
  wits_test(json LIBRARIES wits::jansson)
endif()
file(GLOB spare_json ${PROJECT_SOURCE_DIR}/src/toolkit/spare_json/*.c)
wits_test(spare_json SOURCES ${spare_json})
target_include_directories(test_toolkit_spare_json PRIVATE
  ${PROJECT_SOURCE_DIR}/src/toolkit/spare_json)

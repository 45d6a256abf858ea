target_sources(wits PRIVATE
  diagram.c
  draft.c
  excerpt.c
  label.c
  mermaid.c
  plantuml.c
  sketch.c
  statements.c
  words.c
  xmi_file.c
  xml.c
)
if(WITS_XML)
  target_sources(wits PRIVATE xmi.c xml_expat.c)
  target_link_libraries(wits PRIVATE wits::expat)
else()
  target_sources(wits PRIVATE xml_absent.c)
endif()
target_sources(wits_edit PRIVATE
  edit/arrows.c
  edit/labels.c
  edit/outline.c
  edit/places.c
  edit/states.c
  edit/xmi_relays.c
  edit/xml_splices.c
)

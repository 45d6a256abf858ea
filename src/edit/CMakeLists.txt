# A library of its own, so that a game links none of it. Each language adds its edit/ folder.
add_library(wits_edit STATIC
  document.c
  editing.c
  editor.c
  encoder.c
  export.c
  layout.c
  operations.c
  outline.c
  revision.c
  settings.c
  step.c
)
wits_configure(wits_edit)
target_link_libraries(wits_edit PUBLIC wits)

add_library(wits_scaffold STATIC
  primitive.c
  primitive_check.c
  starter.c
)
wits_configure(wits_scaffold)
target_link_libraries(wits_scaffold PUBLIC wits wits_arena wits_toolkit)

target_sources(wits PRIVATE
  chart/lower_actions.c
  chart/lower_forks.c
  chart/lower_labels.c
  chart/lower_lines.c
  chart/lower_parts.c
  chart/lower_states.c
  chart/print_scxml.c
)
target_sources(wits PRIVATE engines.c)
add_subdirectory(posh)
add_subdirectory(bdi)
add_subdirectory(chart)

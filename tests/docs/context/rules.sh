# shellcheck shell=sh
printf '@startuml\n[*] --> sense\nsense : (=> (seen ?a ?t) (within-range ?a ?t no))\n' >drawn.puml
printf 'sense --> outside_range\n@SAMPLE@@enduml\n' >>drawn.puml

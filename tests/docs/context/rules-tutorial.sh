# shellcheck shell=sh
printf '@startuml\n[*] --> follow\n[*] --> outside_range\nfollow : (=> (a) (b))\n' >short.puml
printf 'outside_range : (=> (c) (d))\n@SAMPLE@@enduml\n' >>short.puml

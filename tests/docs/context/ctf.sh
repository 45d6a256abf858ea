# shellcheck shell=sh
wits new ctf myteam

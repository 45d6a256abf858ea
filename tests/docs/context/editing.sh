# shellcheck shell=sh
wits list --show deathmatch/teams/hard.lap >bot.lap

# shellcheck shell=sh
wits match deathmatch easy easy --minutes 0.1 --record game.replay

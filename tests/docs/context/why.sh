# shellcheck shell=sh
cat >bot1.lap <<'END'
((DC life (drives
  ((heal (trigger ((Health 30 <))) RunForItem('HEALTH)))
  ((fight ShootPlayer)))))
END
printf 'sense Health 22\naction * RUNNING\ntime 12400\ntick\n' >moment.txt
wits run bot1.lap --script moment.txt --record game.replay

# shellcheck shell=sh
echo '(@SAMPLE@ (DC life (drives ((only set-up)))))' >prepared.lap

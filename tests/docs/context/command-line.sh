# shellcheck shell=sh
wits new deathmatch mybot
cp examples/guard.lap .
cp examples/charts/shooter.puml guard.puml
printf 'sense * 1\naction * RUNNING\ntick\n' >ambush.txt
mkdir lib
for name in buyer seller; do
    echo '+!sell(_).' >$name.asl
done
echo 'MAS auction { agents: buyer; }' >auction.mas2j

# shellcheck shell=sh
wits new deathmatch mybot
cp examples/guard.lap .
cp examples/charts/shooter.puml guard.puml
printf 'sense * 1\naction * RUNNING\ntick\n' >ambush.txt
mkdir -p lib src/agt
for name in buyer seller auctioneer; do
    echo '+!sell(_).' >$name.asl
done
echo 'MAS auction { agents: buyer; }' >auction.mas2j

# shellcheck shell=sh
mkdir -p src/agt
for name in buyer auctioneer; do
    echo '+!sell(_).' >$name.asl
done

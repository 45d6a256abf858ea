# shellcheck shell=sh
mkdir entries zips old new v1 v2
for team in easy default hard; do
    wits list --show "deathmatch/teams/$team.lap" > "entries/$team.lap"
done
cp entries/easy.lap old/bot.lap
cp entries/hard.lap new/bot.lap
wits list --show ctf/teams/easy.asl > v1/bot.asl
wits list --show ctf/teams/default.asl > v2/bot.asl
tar czf zips/s101.tar.gz v1
tar czf zips/team-red.tar.gz v2
printf 'id,entry\ns101,\ns102,team-red\n' > roster.csv
printf 'staff,marks\neasy,4\n' > rubric.csv
echo not-to-be-guessed > secret
# The page's job array plays the first shard.
for shard in $(seq 2 16); do
    wits tournament ctf zips --shard "$shard/16" --db "shard-$shard.db"
done

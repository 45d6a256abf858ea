# shellcheck shell=sh disable=SC2154 # test_platforms.sh sources this, and sets its variables.
# Uses wits.exe as a student would. It has neither jansson, zstd, expat nor civetweb.
exe=$PWD/mingw-w64/bin/wits.exe
wits=$PWD/native/bin/wits
mkdir linux windows
cp -R "$root/examples" linux
cp -R "$root/examples" windows

on_windows() {
    (cd windows && wine "$exe" "$@")
}

on_linux() {
    (cd linux && "$wits" "$@")
}

# alike ARGUMENT...: Linux, given slashes for backslashes, must print the same and end the same.
alike() {
    on_windows "$@" >windows.said 2>&1
    windows_status=$?
    for word; do
        shift
        set -- "$@" "$(printf %s "$word" | tr '\134' /)"
    done
    on_linux "$@" >linux.said 2>&1
    [ $? -eq $windows_status ] && diff linux.said windows.said || return 99
    cat windows.said
    return $windows_status
}

for game in deathmatch ctf workers stealth; do
    expect 0 '*"hash": "*' alike match $game default default --minutes 0.2 --threads 2 --json
done

team='Zoë 見\équipe'
on_linux new deathmatch 'Zoë 見/équipe' >/dev/null
on_linux new goap 'Zoë 見/plan' >/dev/null
expect 0 '*Zoë 見/équipe/bot.lap*"Zoë 見/équipe" easy*' on_windows new deathmatch "$team"
expect 1 '*exists already*' alike new deathmatch "$team"
expect 0 '*"hash": "*' alike match deathmatch ".\\$team\\" mixed --minutes 0.2 --json
expect 0 '{"files": *' on_windows new goap 'Zoë 見\plan' --json
expect 0 '*passed*' alike test 'Zoë 見\plan'
expect 0 '{*' alike test 'examples\charts\shooter.test' --json
expect 0 '*delivered job(timber,60)*' alike run 'examples\agentspeak\contract_net.mas2j'
expect 4 '*"states"*' alike run 'examples\charts\creature.mmd' --ticks 50 --json
expect 1 '*nowhere/é.lap*' alike check 'nowhere\é.lap'
expect 0 '' diff -r linux windows

cat >windows/domain.pddl <<'END'
(define (domain d) (:predicates (lit)) (:action light :effect (lit)))
END
echo '(define (problem p) (:domain d) (:init) (:goal (lit)))' >windows/problem.pddl
expect 0 '(light)*; cost = 1*' on_windows plan domain.pddl problem.pddl
expect 0 '*problem.pddl*' on_windows check '*.pddl' --json
drive=$(printf 'Z:%s/windows' "$PWD" | tr / '\134')
expect 0 '*"hash": "*' on_windows match deathmatch "$drive\\$team" easy --minutes 0.05 --json

echo '{"senses": [1,]}' >windows/words.json
expect 1 '*words.json:1:15*not valid JSON*' on_windows check 'examples\guard.lap' \
    --vocabulary words.json

# A team of ctf stays in its own folder, however it spells the way out.
mkdir windows/spy
echo '!go.' >windows/secret.asl
printf '%s\n' '{ include("..\\secret.asl") }' >windows/spy/spy.asl
expect 1 '*secret.asl*' on_windows match ctf spy default --minutes 0.05

# The second recording replaces the first, and nothing replaces another kind of file.
for seed in 1 2; do
    expect 0 '*' on_windows match deathmatch mixed easy --minutes 0.1 --seed $seed --record 'Zoë 見\é.replay'
done
expect 1 '*' on_windows match deathmatch easy easy --minutes 0.1 --record secret.asl
expect 0 '!go.' cat windows/secret.asl
expect 0 '' find windows -name '*.partial*'
cp 'windows/Zoë 見/é.replay' 'linux/Zoë 見'
expect 0 '*"seed": "2"*' alike view 'Zoë 見\é.replay' --json
expect 0 '*mixed*' alike why 'Zoë 見\é.replay' --agent mixed --at 3
# What is no path keeps its backslashes.
for option in --not --node; do
    expect 1 '*up\\down*' on_windows why 'Zoë 見\é.replay' --agent mixed --at 3 $option 'up\down'
done

expect 0 '*' on_linux match deathmatch easy easy --minutes 0.1 --record ../windows/small.replay
expect 1 '*made without zstd*' on_windows view small.replay --json
expect 1 '*civetweb*' on_windows studio
expect 1 '*SQLite*' on_windows tournament ctf spy --db results.db
expect 1 '*expat*' on_windows check 'examples\lamp\lamp.scxml'

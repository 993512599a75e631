#!/bin/sh
# Plays agents that lean on one class, one action or one plan against expert, and prints their scores.
#     sh tests/bench/tactics_one_sided.sh build/kumite [OPTION...]
set -eu
kumite=$1
shift
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT

# agent NAME LINE...: writes expert with these lines added.
agent() {
    name=$1
    shift
    printf '%s\n' 'game = tactics' 'extends = expert' "$@" > "$folder/$name.ini"
}

for class in leader knight rider archer mage healer; do
    agent "only_$class" '[filters]' "idle = when class != $class keep action == wait"
done
for action in guard sword lance bow staff fireball frost heal potion ether bomb; do
    agent "only_$action" '[gambits]' "only = keep action == $action" 'idle = keep action == wait'
done
agent never_attacks '[filters]' 'peace = keep damage == 0 and overkill == 0'
agent rushes_camp '[gambits]' 'rush = keep place == raid' '[weights]' 'goal_distance = -1000'
agent rushes_centre '[gambits]' 'rush = keep place == centre' '[weights]' 'enemy_gap = -1000'
agent rushes_leader '[gambits]' 'slay = keep leader_damage > 0' 'rush = keep place == centre'
agent rushes_banners '[weights]' 'goal_distance = -1000' 'banner_to_take = 1000'

for file in "$folder"/*.ini; do
    "$kumite" compare tactics "$file" expert --games 2000 --seed 1 --db "$folder/games.db" "$@" |
        grep -m 1 "^$(basename "$file" .ini) "
done

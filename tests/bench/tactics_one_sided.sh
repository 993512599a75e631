#!/bin/sh
# Plays agents that lean on one class, one action or one plan against expert, and prints their scores.
#     sh tests/bench/tactics_one_sided.sh build/kumite [OPTION...]
game=tactics
. "$(dirname "$0")/one_sided.sh"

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
agent rushes_flank '[gambits]' 'rush = keep place == left'
agent rushes_banners '[weights]' 'goal_distance = -1000' 'banner_to_take = 1000'

play_agents "$@"

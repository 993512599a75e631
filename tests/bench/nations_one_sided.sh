#!/bin/sh
# Plays agents that lean on one troop, one action or one plan against expert, and prints their scores.
#     sh tests/bench/nations_one_sided.sh build/kumite [OPTION...]
game=nations
. "$(dirname "$0")/one_sided.sh"

# only TROOP FACTORY TESTS: builds no other factory, and makes this troop whenever it can.
only() {
    agent "only_$1" '[filters]' "only = keep $3" '[weights]' "$1_lack = 2000" "$2_need = 1500"
}

only infantry barracks 'order != tank_works and order != airfield'
only tank tank_works 'order != infantry and order != barracks and order != airfield'
only fighter airfield 'order != infantry and order != barracks and order != tank_works and order != bomber'
only bomber airfield 'order != infantry and order != barracks and order != tank_works and order != fighter'
agent only_ninja '[gambits]' 'no_troops = when topic == produce keep order == wait' '[options]' 'partner = ninja'
agent never_builds '[gambits]' 'no_buildings = when topic == build keep order == wait'
agent rushes '[gambits]' 'recruit = when topic == produce keep order != wait' \
    'charge = when topic == march keep invades == 1' \
    '[weights]' 'barracks_need = 2500' 'target_is_free = -300' 'toward_target = 3000'
agent never_attacks '[filters]' 'peace = keep invades == 0 and order != raid' \
    '[gambits]' 'no_ninja = when topic == partner and partner == ninja keep order == wait'

play_agents "$@"

#!/bin/sh
# Writes format-N.db beside this script: a small run of each kind, in the format that the given kumite writes.
set -eu
kumite=$1
data=$(cd "$(dirname "$0")" && pwd)
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"

printf '[weights]\npips = 1\nplace = 0.25\n' > keen.ini
printf 'extends = keen.ini\n[weights]\nplace = 2\n' > idle.ini
cp "${kumite%/*}/tests/dice.so" .
{
    "$kumite" compare puzzle easy normal --games 10 --seed 1
    "$kumite" compare ./dice.so keen.ini idle.ini --games 10 --set seats=1 --seed 2
    "$kumite" tune ./dice.so idle.ini -o tuned.ini --games 20 --check 10 --seed 3
    "$kumite" sweep ./dice.so idle.ini --vary place=0,1 --games 10 --check 0 --seed 4
    "$kumite" calibrate ./dice.so keen.ini --against idle.ini --win-rate 50 --within 25 -o levels --seed 5
} > /dev/null

# The version is the 4-byte number at offset 60 of the file.
cp kumite.db "$data/format-$(od -An -j63 -N1 -tu1 kumite.db | tr -d ' ').db"

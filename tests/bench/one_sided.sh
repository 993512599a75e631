# What the *_one_sided.sh scripts share. They set `game`, and source this with the program as their first argument.
set -eu
kumite=$1
shift
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT

# agent NAME LINE...: writes expert with these lines added.
agent() {
    name=$1
    shift
    printf '%s\n' "game = $game" 'extends = expert' "$@" > "$folder/$name.ini"
}

# play_agents [OPTION...]: plays each of them against expert, $GAMES times, and prints its row.
play_agents() {
    for file in "$folder"/*.ini; do
        "$kumite" compare "$game" "$file" expert --games "${GAMES:-2000}" --seed 1 --db "$folder/games.db" "$@" |
            grep -m 1 "^$(basename "$file" .ini) "
    done
}

# Bash completion for kumite. It asks the program, so it knows every command, option, game and preset.
# Where it has nothing to offer, bash completes file names.

_kumite_words() {
    local kumite=$1 current=$2 previous=$3 command=${COMP_WORDS[1]} help usage
    if ((COMP_CWORD == 1)); then
        "$kumite" --help | sed -nE 's/^  ([a-z]+) .*/\1/p'
        printf '%s\n' --help --version
        return
    fi
    help=$("$kumite" help "$command") || return
    usage=${help%%$'\n'*}
    if [[ $current == -* ]]; then
        sed -nE 's/^  (-., )?(--[a-z-]+).*/\2/p' <<< "$help"
    elif [[ $previous == --game || ($COMP_CWORD == 2 && $usage == *GAME*) ]]; then
        "$kumite" list | sed -nE '2,/^$/s/^([a-z]+) .*/\1/p'
    elif [[ $COMP_CWORD == 2 && $usage == *"$command "[a-z]*"|"* ]]; then
        cut -d ' ' -f 4 <<< "$usage" | tr '|' '\n'
    elif [[ $previous == --against || ($previous != -* && $usage == *GAME*AGENT*) ]]; then
        # A word that is not a plain name could be a plugin, and pressing Tab should not run that.
        [[ ${COMP_WORDS[2]} =~ ^[a-z]+$ ]] && "$kumite" list "${COMP_WORDS[2]}" | sed -n 's/^Presets: //p' | tr -s ', ' '\n'
        compgen -f -X '!*.ini' -- "$current"
        compgen -d -- "$current"
    fi
}

_kumite() {
    local word
    COMPREPLY=()
    while IFS= read -r word; do
        [[ $word != "$2"* ]] || COMPREPLY+=("$word")
    done < <(_kumite_words "$@" 2> /dev/null)
}

complete -o default -o filenames -F _kumite kumite

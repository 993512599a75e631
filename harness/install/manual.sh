#!/bin/sh
# manual.sh KUMITE: prints the man page. Commands and options come from the program's own help.
set -eu
kumite=$1

# Turns one command's help into a subsection.
to_roff() {
    sed -E 's/\\/\\e/g; s/-/\\-/g; s/'\''/\\(aq/g
        t escaped
        :escaped
        /^$/d
        s/^usage: (.*)/.SS \1/; t
        s/^example: (.*)/.PP\nExample:\n.B \1/; t
        s/^  ((\\-., )?\\-\\-[^ ]+( [^ ]+)?) +(.*)/.TP\n.B \1\n\\\&\4/; t
        s/^/\\\&/'
}

cat << END
.TH KUMITE 1 "" "$("$kumite" --version)" "User Commands"
.SH NAME
kumite \\- compare, tune and explain rule-and-weight game agents
.SH SYNOPSIS
.B kumite
.I COMMAND
.RI [ ARGUMENT ...]
.SH DESCRIPTION
An agent narrows a game's legal moves by rules, and plays the one with the best weighted score.
kumite plays agents against each other, tunes their weights, and stores every match in SQLite.
.TP
.I GAME
A built-in game's name, the path of a plugin, or
.BI cmd: "PROGRAM ARGUMENT..."
for a game that is a program of its own.
.TP
.I AGENT
A preset, such as easy, normal, hard or expert, or an agent file.
.TP
.I RUN
A run's number. The default is the latest.
.SH COMMANDS
END
for command in $("$kumite" --help | sed -nE 's/^  ([a-z]+) .*/\1/p'); do
    "$kumite" "$command" --help | to_roff
done
cat << 'END'
.SH EXIT STATUS
0 when done, 1 on a failure, 2 for bad usage or input, and 130 when interrupted.
.SH FILES
.TP
.I kumite.db
The database, in the current folder, unless
.B \-\-db
names another.
.TP
.I PREFIX/share/doc/kumite
The manual.
.TP
.I PREFIX/share/kumite/examples
Example games and their agents.
END

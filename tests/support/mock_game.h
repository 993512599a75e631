/* External games in shell, for end-to-end tests in a scratch folder. */
#ifndef KUMITE_MOCK_GAME_H
#define KUMITE_MOCK_GAME_H

#define MOCK_GAME "'cmd:sh game.sh'"
#define MOCK_COMPARE "compare " MOCK_GAME " a.ini b.ini"

/* Writes game.sh, and the agents a.ini and b.ini. The game adds its process to the file "children", answers
   the line $opening with `greeting`, and runs `per_match` with each later $line and its $seed. There, `once`
   succeeds only the first time that any child calls it, and `win` answers that seat 0 has won. */
void mock_game_write(const char *greeting, const char *per_match);

#endif

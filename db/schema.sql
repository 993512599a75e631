-- The tables of format 1, which migrations/ adds to. They are private: other programs read views.sql.
-- Columns marked JSON hold JSON text. Deleting a run relies on each table's name ending in _rows, on its key
-- starting with `run` and a whole number, and on its coming after the tables that it refers to.

CREATE TABLE run_rows (
    run           INTEGER PRIMARY KEY AUTOINCREMENT,
    command       TEXT NOT NULL,
    command_line  TEXT NOT NULL,
    words         TEXT NOT NULL, -- JSON: the same, as a list
    folder        TEXT NOT NULL, -- where it was typed
    game          TEXT NOT NULL,
    rules_version INTEGER NOT NULL,
    seed          INTEGER NOT NULL,
    options       TEXT NOT NULL, -- JSON: the value of every game option
    details       TEXT NOT NULL, -- JSON: what the command was asked, and then what it concluded
    status        TEXT NOT NULL DEFAULT 'running', -- or done, interrupted, failed, deleting
    started       TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ')),
    finished      TEXT
);

CREATE TABLE agent_rows (
    run        INTEGER NOT NULL,
    agent      INTEGER NOT NULL, -- from 0
    name       TEXT NOT NULL,
    hash       INTEGER NOT NULL,
    definition TEXT NOT NULL,    -- an agent file that stands alone
    weights    TEXT NOT NULL,    -- JSON: name to value
    PRIMARY KEY (run, agent)
);

-- The file or preset that an agent was read from, as it was then, and those that it extends.
CREATE TABLE source_rows (
    run    INTEGER NOT NULL,
    agent  INTEGER NOT NULL,
    depth  INTEGER NOT NULL, -- 0 for the agent's own, 1 for the one that it extends
    name   TEXT NOT NULL,
    label  TEXT NOT NULL,
    folder TEXT NOT NULL,
    path   TEXT,
    text   TEXT NOT NULL,
    PRIMARY KEY (run, agent, depth)
);

-- A tuner's proposal is the run's agent 0 with other weights. Weight N is steps[N] x the unit of axis N:
-- whole numbers are exact, and quick to write.
CREATE TABLE proposal_rows (
    run      INTEGER NOT NULL,
    proposal INTEGER NOT NULL, -- from 1
    hash     INTEGER NOT NULL,
    steps    TEXT NOT NULL,    -- JSON
    PRIMARY KEY (run, proposal)
) WITHOUT ROWID;

CREATE TABLE axis_rows (
    run  INTEGER NOT NULL,
    axis INTEGER NOT NULL,
    name TEXT NOT NULL,
    unit REAL NOT NULL,
    PRIMARY KEY (run, axis)
) WITHOUT ROWID;

-- What the tuner would have answered after so many games.
CREATE TABLE checkpoint_rows (
    run     INTEGER NOT NULL,
    games   INTEGER NOT NULL,
    weights TEXT NOT NULL, -- JSON: name to value
    PRIMARY KEY (run, games)
);

-- Two agents that meet on a series of seeds.
CREATE TABLE contest_rows (
    run     INTEGER NOT NULL,
    contest INTEGER NOT NULL, -- from 0
    role    TEXT NOT NULL,    -- why they meet: see harness/run/role.h
    a       INTEGER NOT NULL,
    b       INTEGER,          -- NULL if `a` plays a solo game with nobody to compare it with
    seats   INTEGER NOT NULL,
    matches_per_seed INTEGER NOT NULL,
    point   TEXT NOT NULL,    -- JSON: where in a sweep or along a tuning curve it stands
    PRIMARY KEY (run, contest)
);

CREATE INDEX contests_by_a ON contest_rows (run, a);
CREATE INDEX contests_by_b ON contest_rows (run, b);

-- The matches of one seed are consecutive, and are committed together.
CREATE TABLE match_rows (
    run     INTEGER NOT NULL,
    match   INTEGER NOT NULL,
    contest INTEGER NOT NULL,
    seed    INTEGER NOT NULL,
    seating INTEGER NOT NULL, -- a bit for each seat that `a` took
    share   REAL NOT NULL,    -- a's score from 0 to 1; in a solo game, the player's points
    ticks   INTEGER NOT NULL, -- -1 if an external game gave none
    ending  TEXT NOT NULL,    -- '' if it gave none
    hash    INTEGER,
    PRIMARY KEY (run, match)
) WITHOUT ROWID;

CREATE TABLE seat_rows (
    run        INTEGER NOT NULL,
    match      INTEGER NOT NULL,
    seat       INTEGER NOT NULL,
    agent      INTEGER NOT NULL, -- below 0: minus the number of a proposal
    rank       INTEGER NOT NULL,
    outcome    REAL,             -- NULL in a solo game
    score      REAL NOT NULL,
    decisions  INTEGER NOT NULL,
    candidates INTEGER NOT NULL,
    PRIMARY KEY (run, match, seat)
) WITHOUT ROWID;

-- What the people in a match did: with it, their match can be played again like any other.
CREATE TABLE input_rows (
    run    INTEGER NOT NULL,
    match  INTEGER NOT NULL,
    inputs TEXT NOT NULL, -- JSON: `people`, a bit for each of their seats; `moves` and `looks`, as in recording.h
    PRIMARY KEY (run, match)
);

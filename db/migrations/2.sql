-- Format 2 keeps each contest's totals, so that the views need not add up its matches. They are worked out from
-- the stored matches, and written in the same transaction. A tuner's search has none.
CREATE TABLE total_rows (
    run     INTEGER NOT NULL,
    contest INTEGER NOT NULL,
    games   INTEGER NOT NULL, -- above 0
    wins    INTEGER,          -- this and the next three are NULL if `a` has nobody to be compared with
    draws   INTEGER,
    losses  INTEGER,
    score   REAL,
    mean_a  REAL,             -- these two are NULL but in a solo game
    mean_b  REAL,
    PRIMARY KEY (run, contest)
) WITHOUT ROWID;

-- The totals of the runs that are there already: first those of games between sides.
INSERT INTO total_rows
SELECT run, contest, count(*), sum(share > 0.5), sum(share = 0.5), sum(share < 0.5), avg(share), NULL, NULL
FROM match_rows CROSS JOIN contest_rows USING (run, contest)
WHERE seats > 1 AND role <> 'search'
GROUP BY run, contest;

-- A solo game is played once by each agent and seed, and counts in all that agent's contests of one role.
-- Each + keeps SQLite from building an index on the role, and passing over the better ones.
INSERT INTO total_rows
SELECT run, contest, count(*), sum(a > b), sum(a = b), sum(a < b), avg(((a > b) + (a >= b)) / 2.0), avg(a), avg(b)
FROM (SELECT c.run, c.contest, c.b IS NULL AS is_alone,
             max(iif(s.agent = c.a, s.score, NULL)) AS a, max(iif(s.agent = c.b, s.score, NULL)) AS b
      FROM match_rows m
      CROSS JOIN contest_rows played ON played.run = m.run AND played.contest = m.contest
      CROSS JOIN seat_rows s ON s.run = m.run AND s.match = m.match AND s.seat = 0
      CROSS JOIN contest_rows c ON c.run = m.run AND c.a = s.agent OR c.run = m.run AND c.b = s.agent
      WHERE played.seats = 1 AND played.role <> 'search' AND +c.role = +played.role
      GROUP BY c.run, c.contest, m.seed)
WHERE a IS NOT NULL AND (b IS NOT NULL OR is_alone)
GROUP BY run, contest;

DROP INDEX contests_by_a;
DROP INDEX contests_by_b;
CREATE INDEX contests_of_searches ON contest_rows (run, contest) WHERE role = 'search';

-- The views know agents by name, and are joined on it.
CREATE INDEX agents_by_name ON agent_rows (run, name);

DROP VIEW IF EXISTS results;
DROP VIEW IF EXISTS contest_results;
DROP VIEW IF EXISTS sweep_points;
DROP VIEW IF EXISTS tuning_progress;

-- What notebooks and other programs read. docs/database.md describes each column.

CREATE VIEW IF NOT EXISTS runs AS
SELECT run, command, game, seed, status, started, finished, command_line, rules_version, options
FROM run_rows;

-- No index finds an agent's seats, so a join on `agent` is quick only with the seats as its outer loop. SQLite
-- puts the table of a CROSS or LEFT JOIN after all that stand to its left, so `agent` comes from neither kind.
CREATE VIEW IF NOT EXISTS results AS
SELECT s.run, s.match, m.seed, s.seat,
       iif(s.agent >= 0, a.name, 'proposal ' || -s.agent) AS agent,
       printf('%016x', iif(s.agent >= 0, a.hash,
                           (SELECT hash FROM proposal_rows WHERE run = s.run AND proposal = -s.agent))) AS agent_hash,
       s.rank, s.outcome, s.score, nullif(m.ticks, -1) AS ticks, s.decisions, s.candidates,
       nullif(m.ending, '') AS ending,
       iif(m.hash IS NULL, NULL, printf('%016x', m.hash)) AS hash,
       c.role
FROM seat_rows s
JOIN agent_rows a ON a.run = s.run AND a.agent = max(s.agent, 0)
CROSS JOIN match_rows m ON m.run = s.run AND m.match = s.match
LEFT JOIN contest_rows c ON c.run = m.run AND c.contest = m.contest;

CREATE VIEW IF NOT EXISTS agents AS
SELECT run, name AS agent, printf('%016x', hash) AS agent_hash, definition
FROM agent_rows;

CREATE VIEW IF NOT EXISTS coefficients AS
SELECT a.run, a.name AS agent, w.key AS name, w.value
FROM agent_rows a, json_each(a.weights) w
UNION ALL
SELECT p.run, 'proposal ' || p.proposal, x.name, s.value * x.unit
FROM proposal_rows p CROSS JOIN json_each(p.steps) s
CROSS JOIN axis_rows x ON x.run = p.run AND x.axis = s.key;

CREATE VIEW IF NOT EXISTS contest_results AS
SELECT t.run, t.contest, c.role, c.point, a.name AS a, b.name AS b,
       t.games, t.wins, t.draws, t.losses, t.score, t.mean_a, t.mean_b
FROM total_rows t
CROSS JOIN contest_rows c ON c.run = t.run AND c.contest = t.contest
CROSS JOIN agent_rows a ON a.run = t.run AND a.agent = c.a
LEFT JOIN agent_rows b ON b.run = t.run AND b.agent = c.b;

CREATE VIEW IF NOT EXISTS win_rates AS
SELECT run, a, b, games, wins, draws, losses, score, mean_a, mean_b
FROM contest_results
WHERE role IN ('pairing', 'check');

-- No two rows are alike. DISTINCT has a join set them aside and index them, and not go through them for each seat.
CREATE VIEW IF NOT EXISTS sweep_points AS
SELECT DISTINCT r.run, r.contest AS point, r.a AS agent, v.key AS name, v.value,
       r.games, r.wins, r.draws, r.losses, r.score, r.mean_a
FROM contest_results r, json_each(r.point) v
WHERE r.role = 'point';

CREATE VIEW IF NOT EXISTS tuning_progress AS
SELECT k.run, k.games, w.key AS name, w.value, t.score, t.mean_a
FROM checkpoint_rows k
LEFT JOIN total_rows t ON t.run = k.run AND t.contest = (
    SELECT min(contest) FROM contest_rows
    WHERE run = k.run AND role IN ('curve', 'check') AND json_extract(point, '$.games') = k.games)
CROSS JOIN json_each(k.weights) w;

-- A row for each person in each match. A run of `play` has one or two agents, of whom agent 0 is a person.
CREATE VIEW IF NOT EXISTS people_results AS
SELECT s.run, s.match, r.game, r.rules_version,
       json_extract(r.details, '$.difficulty') AS difficulty, json_extract(r.details, '$.variant') AS variant,
       a.name AS person, b.name AS against, iif(b.hash IS NULL, NULL, printf('%016x', b.hash)) AS against_hash,
       s.rank, s.outcome, s.score
FROM input_rows i
CROSS JOIN run_rows r ON r.run = i.run
CROSS JOIN seat_rows s ON s.run = i.run AND s.match = i.match AND json_extract(i.inputs, '$.people') >> s.seat & 1
JOIN agent_rows a ON a.run = s.run AND a.agent = s.agent
LEFT JOIN agent_rows b ON b.run = s.run AND b.agent = 1 - s.agent;

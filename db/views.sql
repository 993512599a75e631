-- What notebooks and other programs read. docs/database.md describes each column.

CREATE VIEW IF NOT EXISTS runs AS
SELECT run, command, game, seed, status, started, finished, command_line, rules_version, options
FROM run_rows;

CREATE VIEW IF NOT EXISTS results AS
SELECT s.run, s.match, m.seed, s.seat,
       coalesce(a.name, 'proposal ' || p.proposal) AS agent,
       printf('%016x', coalesce(a.hash, p.hash)) AS agent_hash,
       s.rank, s.outcome, s.score, nullif(m.ticks, -1) AS ticks, s.decisions, s.candidates,
       nullif(m.ending, '') AS ending,
       iif(m.hash IS NULL, NULL, printf('%016x', m.hash)) AS hash,
       c.role
FROM seat_rows s
CROSS JOIN match_rows m ON m.run = s.run AND m.match = s.match
LEFT JOIN contest_rows c ON c.run = m.run AND c.contest = m.contest
LEFT JOIN agent_rows a ON a.run = s.run AND a.agent = s.agent
LEFT JOIN proposal_rows p ON p.run = s.run AND p.proposal = -s.agent;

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

-- SQLite takes few filters into a grouping, and would add up every run to answer for one. So each run's totals
-- come from a subquery of its own, which hands them over as JSON.
CREATE VIEW IF NOT EXISTS contest_results AS
SELECT r.run, c.contest, c.role, c.point, a.name AS a, b.name AS b,
       json_extract(t.value, '$[1]') AS games, json_extract(t.value, '$[2]') AS wins,
       json_extract(t.value, '$[3]') AS draws, json_extract(t.value, '$[4]') AS losses,
       json_extract(t.value, '$[5]') / json_extract(t.value, '$[1]') AS score,
       json_extract(t.value, '$[6]') / json_extract(t.value, '$[1]') AS mean_a,
       json_extract(t.value, '$[7]') / json_extract(t.value, '$[1]') AS mean_b
FROM run_rows r
CROSS JOIN json_each((
    SELECT json_group_array(json(totals)) FROM (
        SELECT json_array(contest, count(*), sum(share > 0.5), sum(share = 0.5), sum(share < 0.5),
                          sum(share), sum(a), sum(b)) AS totals
        FROM (SELECT m.contest, m.share, NULL AS a, NULL AS b
              FROM match_rows m CROSS JOIN contest_rows c ON c.run = r.run AND c.contest = m.contest
              WHERE m.run = r.run AND c.seats > 1 AND c.role <> 'search'
              UNION ALL
              -- A solo game is played once by each agent and seed, and counts in all its contests of one role.
              -- Each + keeps SQLite from building an index on the role, and passing over the better ones.
              SELECT contest, ((a > b) + (a >= b)) / 2.0, a, b
              FROM (SELECT c.contest, c.b IS NULL AS is_alone, max(iif(s.agent = c.a, s.score, NULL)) AS a,
                           max(iif(s.agent = c.b, s.score, NULL)) AS b
                    FROM contest_rows opening
                    CROSS JOIN match_rows m ON m.run = r.run
                    CROSS JOIN contest_rows played ON played.run = r.run AND played.contest = m.contest
                    CROSS JOIN seat_rows s ON s.run = r.run AND s.match = m.match AND s.seat = 0
                    CROSS JOIN contest_rows c ON c.run = r.run AND c.a = s.agent OR c.run = r.run AND c.b = s.agent
                    WHERE opening.run = r.run AND opening.contest = 0 AND opening.seats = 1
                      AND played.role <> 'search' AND +c.role = +played.role
                    GROUP BY c.contest, m.seed)
              WHERE a IS NOT NULL AND (b IS NOT NULL OR is_alone))
        GROUP BY contest))) t
CROSS JOIN contest_rows c ON c.run = r.run AND c.contest = json_extract(t.value, '$[0]')
CROSS JOIN agent_rows a ON a.run = r.run AND a.agent = c.a
LEFT JOIN agent_rows b ON b.run = r.run AND b.agent = c.b;

CREATE VIEW IF NOT EXISTS win_rates AS
SELECT run, a, b, games, wins, draws, losses, score, mean_a, mean_b
FROM contest_results
WHERE role IN ('pairing', 'check');

CREATE VIEW IF NOT EXISTS sweep_points AS
SELECT r.run, r.contest AS point, r.a AS agent, v.key AS name, v.value,
       r.games, r.wins, r.draws, r.losses, r.score, r.mean_a
FROM contest_results r, json_each(r.point) v
WHERE r.role = 'point';

CREATE VIEW IF NOT EXISTS tuning_progress AS
SELECT r.run, k.games, w.key AS name, w.value,
       json_extract(curve.value, '$."' || k.games || '".score') AS score,
       json_extract(curve.value, '$."' || k.games || '".mean_a') AS mean_a
FROM run_rows r
CROSS JOIN json_each(json_array((
    SELECT json_group_object('' || json_extract(point, '$.games'), json_object('score', score, 'mean_a', mean_a))
    FROM contest_results
    WHERE run = r.run AND role IN ('curve', 'check') AND json_extract(point, '$.games') IS NOT NULL))) curve
CROSS JOIN checkpoint_rows k ON k.run = r.run
CROSS JOIN json_each(k.weights) w
WHERE r.command = 'tune';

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

-- `id` may be chosen, and used again; `uid` never is, and sorts by age. `due_at` becomes `visit_at`, so that a
-- replica of release 1 that is still running can store no change that has no history.
-- The table is made again to keep the blobs last.
ALTER TABLE sessions RENAME TO format_1;
CREATE TABLE sessions (
    id TEXT PRIMARY KEY,
    name TEXT,
    rule TEXT NOT NULL,
    topology TEXT NOT NULL,
    width INTEGER NOT NULL,
    height INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    rate REAL NOT NULL,
    paused INTEGER NOT NULL,
    anchor_generation INTEGER NOT NULL,
    anchor_time INTEGER NOT NULL,
    checkpoint_generation INTEGER NOT NULL,
    horizon INTEGER NOT NULL,
    period INTEGER,
    visit_at INTEGER NOT NULL,
    ttl_seconds INTEGER NOT NULL,
    created_at INTEGER NOT NULL,
    expires_at INTEGER NOT NULL,
    uid TEXT NOT NULL UNIQUE,
    origin_generation INTEGER NOT NULL,
    oldest_generation INTEGER NOT NULL,
    kept_boards INTEGER NOT NULL DEFAULT 1,
    searched_to INTEGER NOT NULL,
    cycle_period INTEGER,
    repeats_at INTEGER,
    settled_at INTEGER,
    reseed_after REAL,
    reseed_density REAL,
    reseed_seed INTEGER,
    reseeds INTEGER NOT NULL DEFAULT 0,
    visited_at INTEGER NOT NULL DEFAULT 0,
    copied_revision INTEGER,
    search BLOB,
    board BLOB NOT NULL
);
INSERT INTO sessions (
    id, name, rule, topology, width, height, revision, rate, paused, anchor_generation, anchor_time,
    checkpoint_generation, horizon, period, visit_at, ttl_seconds, created_at, expires_at, board,
    uid, origin_generation, oldest_generation, searched_to, cycle_period, repeats_at
) SELECT
    id, name, rule, topology, width, height, revision, rate, paused, anchor_generation, anchor_time,
    checkpoint_generation, horizon, period, due_at, ttl_seconds, created_at, expires_at, board,
    id, checkpoint_generation, checkpoint_generation, checkpoint_generation, period,
    CASE WHEN period IS NOT NULL THEN checkpoint_generation END
FROM format_1;
DROP TABLE format_1;
CREATE INDEX sessions_by_visit ON sessions (visit_at);
CREATE INDEX sessions_by_expiry ON sessions (expires_at);

-- The board at creation and after each change of cells or rule. Revision 0 is a checkpoint of format 1.
CREATE TABLE history (
    uid TEXT NOT NULL REFERENCES sessions (uid) ON DELETE CASCADE,
    revision INTEGER NOT NULL,
    generation INTEGER NOT NULL,
    rule TEXT NOT NULL,
    board BLOB NOT NULL,
    PRIMARY KEY (uid, revision)
);
INSERT INTO history SELECT uid, 0, checkpoint_generation, rule, board FROM sessions;

-- A running world whose period is not known is searched for one at once.
UPDATE sessions SET visit_at = anchor_time WHERE period IS NULL AND NOT paused;

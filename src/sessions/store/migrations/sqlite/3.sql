-- `visit_at` becomes `next_visit`, so that a replica of release 2 that is still running can store no change. Each
-- `queue` of the evolver is served in that order.
-- The tables are made again to keep the blobs last.
ALTER TABLE sessions RENAME TO sessions_2;
ALTER TABLE history RENAME TO history_2;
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
    queue INTEGER NOT NULL,
    next_visit INTEGER NOT NULL,
    ttl_seconds INTEGER NOT NULL,
    created_at INTEGER NOT NULL,
    expires_at INTEGER NOT NULL,
    uid TEXT NOT NULL UNIQUE,
    origin_generation INTEGER NOT NULL,
    oldest_generation INTEGER NOT NULL,
    origin_revision INTEGER NOT NULL,
    kept_boards INTEGER NOT NULL,
    kept_bytes INTEGER NOT NULL,
    kept_cells INTEGER NOT NULL CHECK (kept_cells BETWEEN 0 AND 1e16),
    -- On the plane, the room that the checkpoint has. `kept_cells` counts its bits.
    reserved_bytes INTEGER NOT NULL DEFAULT 0,
    latest_board_generation INTEGER NOT NULL,
    edits_since_board INTEGER NOT NULL,
    searched_to INTEGER NOT NULL,
    cycle_period INTEGER,
    repeats_at INTEGER,
    settled_at INTEGER,
    reseed_after REAL,
    reseed_density REAL,
    reseed_seed INTEGER,
    reseeds INTEGER NOT NULL DEFAULT 0,
    copied_revision INTEGER,
    -- A keyed hash of the address of the visitor who made it.
    client INTEGER,
    search BLOB,
    board BLOB NOT NULL
);
INSERT INTO sessions (
    id, name, rule, topology, width, height, revision, rate, paused, anchor_generation, anchor_time,
    checkpoint_generation, horizon, period, ttl_seconds, created_at, expires_at, uid, origin_generation,
    oldest_generation, kept_boards, searched_to, cycle_period, repeats_at, settled_at, reseed_after, reseed_density,
    reseed_seed, reseeds, copied_revision, search, board,
    queue, next_visit, latest_board_generation, edits_since_board, origin_revision, kept_bytes, kept_cells
) SELECT
    id, name, rule, topology, width, height, revision, rate, paused, anchor_generation, anchor_time,
    checkpoint_generation, horizon, period, ttl_seconds, created_at, expires_at, uid, origin_generation,
    oldest_generation, kept_boards, searched_to, cycle_period, repeats_at, settled_at, reseed_after, reseed_density,
    reseed_seed, reseeds, copied_revision, search, board,
    1, visit_at, origin_generation, 0,
    (SELECT COALESCE(MAX(revision), 0) FROM history_2 WHERE uid = sessions_2.uid),
    (SELECT COALESCE(SUM(length(board)), 0) FROM history_2 WHERE uid = sessions_2.uid),
    -- A row whose size is damaged must not use up the room of others.
    CASE WHEN kept_boards BETWEEN 1 AND 65536 AND CAST(width AS DOUBLE PRECISION) * height BETWEEN 1 AND 8.0 * length(board)
        THEN width * height * kept_boards ELSE 0 END
FROM sessions_2;

-- The `board` of an edit has only the cells that it set.
CREATE TABLE history (
    uid TEXT NOT NULL REFERENCES sessions (uid) ON DELETE CASCADE,
    revision INTEGER NOT NULL,
    generation INTEGER NOT NULL,
    rule TEXT NOT NULL,
    is_edit INTEGER NOT NULL,
    board BLOB NOT NULL,
    PRIMARY KEY (uid, revision)
);
INSERT INTO history SELECT uid, revision, generation, rule, FALSE, board FROM history_2
WHERE uid IN (SELECT uid FROM sessions);
DROP TABLE history_2;
DROP TABLE sessions_2;

-- A running world whose period is not known is looked at once more.
UPDATE sessions SET next_visit = anchor_time WHERE cycle_period IS NULL AND NOT paused;
CREATE INDEX sessions_by_visit ON sessions (queue, next_visit);
CREATE INDEX sessions_by_expiry ON sessions (expires_at);
CREATE INDEX sessions_by_client ON sessions (client) WHERE client IS NOT NULL;

-- Boards from a session's recent past, which shorten a replay. They can be dropped at any time.
CREATE TABLE waypoints (
    uid TEXT NOT NULL REFERENCES sessions (uid) ON DELETE CASCADE,
    slot INTEGER NOT NULL,
    generation INTEGER NOT NULL,
    board BLOB NOT NULL,
    PRIMARY KEY (uid, slot)
);

-- One row, which spares counting the sessions.
CREATE TABLE totals (sessions INTEGER NOT NULL, cells INTEGER NOT NULL);
INSERT INTO totals SELECT COUNT(*), COALESCE(SUM(kept_cells), 0) FROM sessions;
CREATE TRIGGER count_insertion AFTER INSERT ON sessions BEGIN
    UPDATE totals SET sessions = sessions + 1, cells = cells + NEW.kept_cells;
END;
CREATE TRIGGER count_change AFTER UPDATE OF kept_cells ON sessions WHEN NEW.kept_cells <> OLD.kept_cells BEGIN
    UPDATE totals SET cells = cells + NEW.kept_cells - OLD.kept_cells;
END;
CREATE TRIGGER count_deletion AFTER DELETE ON sessions BEGIN
    UPDATE totals SET sessions = sessions - 1, cells = cells - OLD.kept_cells;
END;

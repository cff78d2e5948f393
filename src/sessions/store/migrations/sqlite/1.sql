-- Times are microseconds since 1970. The board is last, so that reading the other columns never touches it.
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
    due_at INTEGER NOT NULL,
    ttl_seconds INTEGER NOT NULL,
    created_at INTEGER NOT NULL,
    expires_at INTEGER NOT NULL,
    board BLOB NOT NULL
);
CREATE INDEX sessions_by_due_time ON sessions (due_at);
CREATE INDEX sessions_by_expiry ON sessions (expires_at, width, height);

-- Times are microseconds since 1970.
CREATE TABLE sessions (
    id TEXT COLLATE "C" PRIMARY KEY,
    name TEXT,
    rule TEXT NOT NULL,
    topology TEXT NOT NULL,
    width BIGINT NOT NULL,
    height BIGINT NOT NULL,
    revision BIGINT NOT NULL,
    rate DOUBLE PRECISION NOT NULL,
    paused BOOLEAN NOT NULL,
    anchor_generation BIGINT NOT NULL,
    anchor_time BIGINT NOT NULL,
    checkpoint_generation BIGINT NOT NULL,
    horizon BIGINT NOT NULL,
    period BIGINT,
    due_at BIGINT NOT NULL,
    ttl_seconds BIGINT NOT NULL,
    created_at BIGINT NOT NULL,
    expires_at BIGINT NOT NULL,
    board BYTEA NOT NULL
);
CREATE INDEX sessions_by_due_time ON sessions (due_at);
CREATE INDEX sessions_by_expiry ON sessions (expires_at, width, height);

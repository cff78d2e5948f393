-- A database in stored format 1. Every release must open it with the same boards, so it is never edited.
CREATE TABLE schema_versions (version BIGINT PRIMARY KEY);
INSERT INTO schema_versions VALUES (1);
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
INSERT INTO sessions VALUES (
    '019b5561-0000-7000-8000-000000000001', 'glider', 'B3/S23', 'torus', 8, 6, 1, 10.0, FALSE,
    0, 1798199904000000, 960, 9007199254740991, 96, 9223372036854775807,
    0, 1798199904000000, 9223372036854775807, X'01a924c5f34020e0000000'
);
INSERT INTO sessions VALUES (
    '019b5561-0000-7000-8000-000000000002', NULL, 'B36/S23', 'bounded', 11, 2, 7, 2.5, TRUE,
    42, 1798200000000000, 42, 1144451, NULL, 9223372036854775807,
    3600, 1798196400000000, 1798203660000000, X'01f08ad2a380204180'
);

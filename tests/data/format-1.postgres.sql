-- A database in stored format 1. Every release must open it with the same boards, so it is never edited.
CREATE TABLE schema_versions (version BIGINT PRIMARY KEY);
INSERT INTO schema_versions VALUES (1);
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
INSERT INTO sessions VALUES (
    '019b5561-0000-7000-8000-000000000001', 'glider', 'B3/S23', 'torus', 8, 6, 1, 10.0, FALSE,
    0, 1798199904000000, 960, 9007199254740991, 96, 9223372036854775807,
    0, 1798199904000000, 9223372036854775807, '\x01a924c5f34020e0000000'
);
INSERT INTO sessions VALUES (
    '019b5561-0000-7000-8000-000000000002', NULL, 'B36/S23', 'bounded', 11, 2, 7, 2.5, TRUE,
    42, 1798200000000000, 42, 1144451, NULL, 9223372036854775807,
    3600, 1798196400000000, 1798203660000000, '\x01f08ad2a380204180'
);

-- A database in stored format 2. Every release must open it with the same sessions, so it is never edited.
CREATE TABLE schema_versions (version BIGINT PRIMARY KEY);
INSERT INTO schema_versions VALUES(1);
INSERT INTO schema_versions VALUES(2);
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
INSERT INTO sessions VALUES('wall','hall','B36/S23','torus',8,6,5,10.0,1,9,1798209768116927,9,9007199254740991,1,9223372036854775807,0,1798209768116927,9223372036854775807,'01a2ada7-8ab4-7390-88d6-ea4776ae123f',5,0,3,5,1,6,5,5.0,0.25,7,0,0,NULL,NULL,X'029bda03c3000018180000');
CREATE TABLE history (
    uid TEXT NOT NULL REFERENCES sessions (uid) ON DELETE CASCADE,
    revision INTEGER NOT NULL,
    generation INTEGER NOT NULL,
    rule TEXT NOT NULL,
    board BLOB NOT NULL,
    PRIMARY KEY (uid, revision)
);
INSERT INTO history VALUES('01a2ada7-8ab4-7390-88d6-ea4776ae123f',1,0,'B3/S23',X'024e4380ae000008041c00');
INSERT INTO history VALUES('01a2ada7-8ab4-7390-88d6-ea4776ae123f',3,5,'B3/S23',X'02bf29ffdf000018180000');
INSERT INTO history VALUES('01a2ada7-8ab4-7390-88d6-ea4776ae123f',4,5,'B36/S23',X'02b173ae33000018180000');
CREATE INDEX sessions_by_visit ON sessions (visit_at);
CREATE INDEX sessions_by_expiry ON sessions (expires_at);

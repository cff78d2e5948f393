-- A database in stored format 2. Every release must open it with the same sessions, so it is never edited.
CREATE TABLE history (
    uid text NOT NULL COLLATE pg_catalog."C",
    revision bigint NOT NULL,
    generation bigint NOT NULL,
    rule text NOT NULL,
    board bytea NOT NULL
);
CREATE TABLE schema_versions (
    version bigint NOT NULL
);
CREATE TABLE sessions (
    id text NOT NULL COLLATE pg_catalog."C",
    name text,
    rule text NOT NULL,
    topology text NOT NULL,
    width bigint NOT NULL,
    height bigint NOT NULL,
    revision bigint NOT NULL,
    rate double precision NOT NULL,
    paused boolean NOT NULL,
    anchor_generation bigint NOT NULL,
    anchor_time bigint NOT NULL,
    checkpoint_generation bigint NOT NULL,
    horizon bigint NOT NULL,
    period bigint,
    visit_at bigint NOT NULL,
    ttl_seconds bigint NOT NULL,
    created_at bigint NOT NULL,
    expires_at bigint NOT NULL,
    board bytea NOT NULL,
    uid text NOT NULL COLLATE pg_catalog."C",
    origin_generation bigint NOT NULL,
    oldest_generation bigint NOT NULL,
    kept_boards bigint DEFAULT 1 NOT NULL,
    searched_to bigint NOT NULL,
    cycle_period bigint,
    repeats_at bigint,
    settled_at bigint,
    reseed_after double precision,
    reseed_density double precision,
    reseed_seed bigint,
    reseeds bigint DEFAULT 0 NOT NULL,
    visited_at bigint DEFAULT 0 NOT NULL,
    copied_revision bigint,
    search bytea
);
INSERT INTO history VALUES ('01a2ada7-9187-74b5-8339-03b4b0ba9e9b', 1, 0, 'B3/S23', '\x024e4380ae000008041c00');
INSERT INTO history VALUES ('01a2ada7-9187-74b5-8339-03b4b0ba9e9b', 3, 5, 'B3/S23', '\x02bf29ffdf000018180000');
INSERT INTO history VALUES ('01a2ada7-9187-74b5-8339-03b4b0ba9e9b', 4, 5, 'B36/S23', '\x02b173ae33000018180000');
INSERT INTO schema_versions VALUES (1);
INSERT INTO schema_versions VALUES (2);
INSERT INTO sessions VALUES ('wall', 'hall', 'B36/S23', 'torus', 8, 6, 5, 10, true, 9, 1798209769873008, 9, 9007199254740991, 1, 9223372036854775807, 0, 1798209769873008, 9223372036854775807, '\x029bda03c3000018180000', '01a2ada7-9187-74b5-8339-03b4b0ba9e9b', 5, 0, 3, 5, 1, 6, 5, 5, 0.25, 7, 0, 0, NULL, NULL);
ALTER TABLE ONLY history
    ADD CONSTRAINT history_pkey PRIMARY KEY (uid, revision);
ALTER TABLE ONLY schema_versions
    ADD CONSTRAINT schema_versions_pkey PRIMARY KEY (version);
ALTER TABLE ONLY sessions
    ADD CONSTRAINT sessions_pkey PRIMARY KEY (id);
ALTER TABLE ONLY sessions
    ADD CONSTRAINT sessions_uid_key UNIQUE (uid);
CREATE INDEX sessions_by_due_time ON sessions USING btree (visit_at);
CREATE INDEX sessions_by_expiry ON sessions USING btree (expires_at, width, height);
ALTER TABLE ONLY history
    ADD CONSTRAINT history_uid_fkey FOREIGN KEY (uid) REFERENCES sessions(uid) ON DELETE CASCADE;

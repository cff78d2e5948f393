-- A database in stored format 3. Every release must open it with the same sessions, so it is never edited.
CREATE FUNCTION count_sessions() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
DECLARE
    more_sessions BIGINT := CASE TG_OP WHEN 'INSERT' THEN 1 WHEN 'DELETE' THEN -1 ELSE 0 END;
    more_cells BIGINT := COALESCE(NEW.kept_cells, 0) - COALESCE(OLD.kept_cells, 0);
    max_sessions NUMERIC := NULLIF(current_setting('life.max_sessions', TRUE), '');
    max_cells NUMERIC := NULLIF(current_setting('life.max_cells', TRUE), '');
    max_clients_sessions NUMERIC := NULLIF(current_setting('life.max_clients_sessions', TRUE), '');
BEGIN
    INSERT INTO totals VALUES (pg_backend_pid() % 64, more_sessions, more_cells)
    ON CONFLICT (slot) DO UPDATE SET sessions = totals.sessions + more_sessions, cells = totals.cells + more_cells;
    -- Commits that do not see each other could pass a limit together. So those of new sessions take turns, and
    -- those of changes do once half of the cells are used.
    IF more_cells > 0 AND (SELECT 2 * SUM(cells) > max_cells OR more_sessions > 0 FROM totals) THEN
        PERFORM pg_advisory_xact_lock(1818846822);
        IF (SELECT SUM(cells) > max_cells OR more_sessions > 0 AND SUM(sessions) > max_sessions FROM totals) THEN
            RAISE configuration_limit_exceeded;
        END IF;
        IF (SELECT COUNT(*) > max_clients_sessions FROM sessions WHERE client = NEW.client) THEN
            RAISE configuration_limit_exceeded;
        END IF;
    END IF;
    RETURN NULL;
END
$$;
CREATE TABLE history (
    uid text NOT NULL COLLATE pg_catalog."C",
    revision bigint NOT NULL,
    generation bigint NOT NULL,
    rule text NOT NULL,
    board bytea NOT NULL,
    is_edit boolean DEFAULT false NOT NULL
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
    next_visit bigint NOT NULL,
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
    copied_revision bigint,
    search bytea,
    queue bigint DEFAULT 1 NOT NULL,
    client bigint,
    origin_revision bigint NOT NULL,
    kept_bytes bigint NOT NULL,
    kept_cells bigint NOT NULL,
    reserved_bytes bigint DEFAULT 0 NOT NULL,
    latest_board_generation bigint NOT NULL,
    edits_since_board bigint DEFAULT 0 NOT NULL,
    CONSTRAINT sessions_kept_cells_check CHECK (((kept_cells >= 0) AND ((kept_cells)::numeric <= '10000000000000000'::numeric)))
);
CREATE TABLE totals (
    slot integer NOT NULL,
    sessions bigint NOT NULL,
    cells bigint NOT NULL
);
CREATE TABLE waypoints (
    uid text NOT NULL COLLATE pg_catalog."C",
    slot bigint NOT NULL,
    generation bigint NOT NULL,
    board bytea NOT NULL
);
INSERT INTO history VALUES ('01a2c2c6-1f09-70ea-9942-d49a9727c08f', 1, 0, 'B3/S23', '\x024e4380ae000008041c00', false);
INSERT INTO history VALUES ('01a2c2c6-1f09-70ea-9942-d49a9727c08f', 3, 4, 'B3/S23', '\x71b67d930000000000000000000000000000000001', true);
INSERT INTO history VALUES ('01a2c2c6-1f46-7175-adb5-4b034cbf0f0e', 1, 0, 'B3/S23', '\x02226afd5063604005c68c0c0c8c8c8c8c0c6008a241080c204c90045c0ecc819230c0c4c0c0c0c2c0c0c08e6af0b00700', false);
INSERT INTO history VALUES ('01a2c2c6-1f46-7175-adb5-4b034cbf0f0e', 3, 4000000000000, 'B3/S23', '\x49d331970000000000000005fffffffffffffff9010000000000000006fffffffffffffff9010000000000000005fffffffffffffffa010000000000000006fffffffffffffffa01', true);
INSERT INTO schema_versions VALUES (1);
INSERT INTO schema_versions VALUES (2);
INSERT INTO schema_versions VALUES (3);
INSERT INTO sessions VALUES ('wall', 'hall', 'B3/S23', 'torus', 8, 6, 3, 10, true, 4, 1798564093705185, 4, 1864139, NULL, 9223372036854775807, 0, 1798564093705185, 9223372036854775807, '\x021516108780000004020e', '01a2c2c6-1f09-70ea-9942-d49a9727c08f', 4, 0, 1, 4, NULL, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL, 0, NULL, 3, 32, 216, 0, 0, 1);
INSERT INTO sessions VALUES ('far', NULL, 'B3/S23', 'plane', 0, 0, 4, 10, true, 4000000000004, 1798564093765916, 4000000000004, 4000000000104, NULL, 9223372036854775807, 0, 1798564093765916, 9223372036854775807, '\x028ea5be9863604005c68c0c8c0c8305d11e2430308031c58091911114728c200698068521048319200968b88269882c38b061ca5139506d1000721e0b030303070303031fc56e1d3c0000', '01a2c2c6-1f46-7175-adb5-4b034cbf0f0e', 4000000000000, 0, 1, 4000000000000, NULL, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL, 1, NULL, 3, 121, 1584, 77, 0, 1);
INSERT INTO totals VALUES (0, 0, 0);
INSERT INTO totals VALUES (13, 1, 48);
INSERT INTO totals VALUES (15, 0, 168);
INSERT INTO totals VALUES (16, 1, 864);
INSERT INTO totals VALUES (14, 0, 720);
INSERT INTO waypoints VALUES ('01a2c2c6-1f46-7175-adb5-4b034cbf0f0e', 1, 3999999998976, '\x02a019b6a5d58e890900200c03ef447020f7df4d5a2be808a65f5a4228bc98822a193591aa241233f3b42d4f559dee257c2e93e06a033a30de0f7ec502');
INSERT INTO waypoints VALUES ('01a2c2c6-1f46-7175-adb5-4b034cbf0f0e', 0, 3999999999488, '\x020838b092d58e890900200c03ef447020f7df4d5a2be808a65f5a4228bc98822a193591aa241233f3b42d4f559dee257c2e93c3b5011d18ef135f6201');
INSERT INTO waypoints VALUES ('01a2c2c6-1f46-7175-adb5-4b034cbf0f0e', 3, 4000000000000, '\x0255d4f4dacd90410a002008046723e8417da8ffbf225cebd039820665151564e1a40bf14bbc6780f31a49e19ca2b08687992e62b07cb5e6d466eff5b3596749012ad0aefffc8b09');
ALTER TABLE ONLY history
    ADD CONSTRAINT history_pkey PRIMARY KEY (uid, revision);
ALTER TABLE ONLY schema_versions
    ADD CONSTRAINT schema_versions_pkey PRIMARY KEY (version);
ALTER TABLE ONLY sessions
    ADD CONSTRAINT sessions_pkey PRIMARY KEY (id);
ALTER TABLE ONLY sessions
    ADD CONSTRAINT sessions_uid_key UNIQUE (uid);
ALTER TABLE ONLY totals
    ADD CONSTRAINT totals_pkey PRIMARY KEY (slot);
ALTER TABLE ONLY waypoints
    ADD CONSTRAINT waypoints_pkey PRIMARY KEY (uid, slot);
CREATE INDEX sessions_by_client ON sessions USING btree (client) WHERE (client IS NOT NULL);
CREATE INDEX sessions_by_expiry ON sessions USING btree (expires_at);
CREATE INDEX sessions_by_visit ON sessions USING btree (queue, next_visit);
CREATE CONSTRAINT TRIGGER count_change AFTER UPDATE OF kept_cells ON sessions DEFERRABLE INITIALLY DEFERRED FOR EACH ROW WHEN ((new.kept_cells <> old.kept_cells)) EXECUTE FUNCTION count_sessions();
CREATE CONSTRAINT TRIGGER count_existence AFTER INSERT OR DELETE ON sessions DEFERRABLE INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION count_sessions();
ALTER TABLE ONLY history
    ADD CONSTRAINT history_uid_fkey FOREIGN KEY (uid) REFERENCES sessions(uid) ON DELETE CASCADE;
ALTER TABLE ONLY waypoints
    ADD CONSTRAINT waypoints_uid_fkey FOREIGN KEY (uid) REFERENCES sessions(uid) ON DELETE CASCADE;

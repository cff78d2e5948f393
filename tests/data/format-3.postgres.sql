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
INSERT INTO history VALUES ('01a2c384-e27c-717a-bc50-312688d37e7f', 1, 0, 'B3/S23', '\x024e4380ae000008041c00', false);
INSERT INTO history VALUES ('01a2c384-e27c-717a-bc50-312688d37e7f', 3, 4, 'B3/S23', '\x71b67d930000000000000000000000000000000001', true);
INSERT INTO history VALUES ('01a2c384-e2bb-7353-8e83-4e131770a9d6', 1, 0, 'B3/S23', '\x02226afd5063604005c68c0c0c8c8c8c8c0c6008a241080c204c90045c0ecc819230c0c4c0c0c0c2c0c0c08e6af0b00700', false);
INSERT INTO history VALUES ('01a2c384-e2bb-7353-8e83-4e131770a9d6', 3, 4000000000000, 'B3/S23', '\x49d331970000000000000005fffffffffffffff9010000000000000006fffffffffffffff9010000000000000005fffffffffffffffa010000000000000006fffffffffffffffa01', true);
INSERT INTO history VALUES ('01a2c384-e321-7096-9291-3ec9ef39c0d8', 1, 0, '@WireWorld/4/6957e505e710e98f6714190ab93054ba', '\x022ef59ecd0000014a4052554c452057697265576f726c640a405441424c450a6e5f7374617465733a340a6e65696768626f72686f6f643a4d6f6f72650a73796d6d6574726965733a7065726d7574650a76617220616e793d7b302c312c322c337d0a766172206f746865723d7b302c322c337d0a312c7b616e797d2c7b616e797d2c7b616e797d2c7b616e797d2c7b616e797d2c7b616e797d2c7b616e797d2c7b616e797d2c320a322c7b616e797d2c7b616e797d2c7b616e797d2c7b616e797d2c7b616e797d2c7b616e797d2c7b616e797d2c7b616e797d2c330a332c312c7b616e797d2c7b6f746865727d2c7b6f746865727d2c7b6f746865727d2c7b6f746865727d2c7b6f746865727d2c7b6f746865727d2c310a40434f4c4f52530a302031362032322033310a3120383020313730203235350a322032353520323535203235350a332032333020313430203430e08020', false);
INSERT INTO history VALUES ('01a2c384-e321-7096-9291-3ec9ef39c0d8', 3, 1, '@WireWorld/4/6957e505e710e98f6714190ab93054ba', '\xb782e30f0000000000000003000000000000000003', true);
INSERT INTO history VALUES ('01a2c384-e363-70c0-ae07-3171bd2482f9', 1, 0, '/2/3', '\x02a8bd36fa636040056ccc8c0c0c0c8c4c0c0c0c203c5000ec0866060606101e280000', false);
INSERT INTO schema_versions VALUES (1);
INSERT INTO schema_versions VALUES (2);
INSERT INTO schema_versions VALUES (3);
INSERT INTO sessions VALUES ('wall', 'hall', 'B3/S23', 'torus', 8, 6, 3, 10, true, 4, 1798576595579924, 4, 1864139, NULL, 9223372036854775807, 0, 1798576595579924, 9223372036854775807, '\x021516108780000004020e', '01a2c384-e27c-717a-bc50-312688d37e7f', 4, 0, 1, 4, NULL, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL, 0, NULL, 3, 32, 216, 0, 0, 1);
INSERT INTO sessions VALUES ('far', NULL, 'B3/S23', 'plane', 0, 0, 4, 10, true, 4000000000004, 1798576595642899, 4000000000004, 4000000000104, NULL, 9223372036854775807, 0, 1798576595642899, 9223372036854775807, '\x028ea5be9863604005c68c0c8c0c8305d11e2430308031c58091911114728c200698068521048319200968b88269882c38b061ca5139506d1000721e0b030303070303031fc56e1d3c0000', '01a2c384-e2bb-7353-8e83-4e131770a9d6', 4000000000000, 0, 1, 4000000000000, NULL, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL, 1, NULL, 3, 121, 1584, 77, 0, 1);
INSERT INTO sessions VALUES ('wire', NULL, '@WireWorld/4/6957e505e710e98f6714190ab93054ba', 'bounded', 5, 1, 4, 10, true, 2, 1798576595745491, 2, 82852, NULL, 9223372036854775807, 0, 1798576595745491, 9223372036854775807, '\x0246989b020000014a4052554c452057697265576f726c640a405441424c450a6e5f7374617465733a340a6e65696768626f72686f6f643a4d6f6f72650a73796d6d6574726965733a7065726d7574650a76617220616e793d7b302c312c322c337d0a766172206f746865723d7b302c322c337d0a312c7b616e797d2c7b616e797d2c7b616e797d2c7b616e797d2c7b616e797d2c7b616e797d2c7b616e797d2c7b616e797d2c320a322c7b616e797d2c7b616e797d2c7b616e797d2c7b616e797d2c7b616e797d2c7b616e797d2c7b616e797d2c7b616e797d2c330a332c312c7b616e797d2c7b6f746865727d2c7b6f746865727d2c7b6f746865727d2c7b6f746865727d2c7b6f746865727d2c7b6f746865727d2c310a40434f4c4f52530a302031362032322033310a3120383020313730203235350a322032353520323535203235350a332032333020313430203430f020c0', '01a2c384-e321-7096-9291-3ec9ef39c0d8', 1, 0, 1, 1, 1, 5, 4, NULL, NULL, NULL, 0, NULL, NULL, 0, NULL, 3, 363, 5501, 330, 0, 1);
INSERT INTO sessions VALUES ('brain', NULL, '/2/3', 'plane', 0, 0, 2, 10, true, 9, 1798576595811083, 9, 109, NULL, 9223372036854775807, 0, 1798576595811083, 9223372036854775807, '\x0295233ebd636040056ccc8c0c0c8c0c083c3000e288064606301e200000', '01a2c384-e363-70c0-ae07-3171bd2482f9', 0, 0, 1, 0, NULL, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL, 1, NULL, 1, 35, 560, 35, 0, 0);
INSERT INTO totals VALUES (0, 0, 0);
INSERT INTO totals VALUES (51, 0, 720);
INSERT INTO totals VALUES (49, 2, 6157);
INSERT INTO totals VALUES (52, 1, 424);
INSERT INTO totals VALUES (50, 1, 560);
INSERT INTO waypoints VALUES ('01a2c384-e2bb-7353-8e83-4e131770a9d6', 1, 3999999998976, '\x02a019b6a5d58e890900200c03ef447020f7df4d5a2be808a65f5a4228bc98822a193591aa241233f3b42d4f559dee257c2e93e06a033a30de0f7ec502');
INSERT INTO waypoints VALUES ('01a2c384-e2bb-7353-8e83-4e131770a9d6', 0, 3999999999488, '\x020838b092d58e890900200c03ef447020f7df4d5a2be808a65f5a4228bc98822a193591aa241233f3b42d4f559dee257c2e93c3b5011d18ef135f6201');
INSERT INTO waypoints VALUES ('01a2c384-e2bb-7353-8e83-4e131770a9d6', 3, 4000000000000, '\x0255d4f4dacd90410a002008046723e8417da8ffbf225cebd039820665151564e1a40bf14bbc6780f31a49e19ca2b08687992e62b07cb5e6d466eff5b3596749012ad0aefffc8b09');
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

-- A database in stored format 3. Every release must open it with the same sessions, so it is never edited.
CREATE TABLE schema_versions (version BIGINT PRIMARY KEY);
INSERT INTO schema_versions VALUES(1);
INSERT INTO schema_versions VALUES(2);
INSERT INTO schema_versions VALUES(3);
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
INSERT INTO sessions VALUES('wall','hall','B3/S23','torus',8,6,3,10.0,1,4,1798564090545965,4,1864139,NULL,0,9223372036854775807,0,1798564090545965,9223372036854775807,'01a2c2c6-12b3-7111-9722-44ecc6e7fcfd',4,0,3,1,32,216,0,0,1,4,NULL,NULL,NULL,NULL,NULL,NULL,0,NULL,NULL,NULL,X'021516108780000004020e');
INSERT INTO sessions VALUES('far',NULL,'B3/S23','plane',0,0,4,10.0,1,4000000000004,1798564090591407,4000000000004,4000000000104,NULL,1,9223372036854775807,0,1798564090591407,9223372036854775807,'01a2c2c6-12df-737e-9e39-8436980b94c6',4000000000000,0,3,1,121,1584,77,0,1,4000000000000,NULL,NULL,NULL,NULL,NULL,NULL,0,NULL,NULL,NULL,X'028ea5be9863604005c68c0c8c0c8305d11e2430308031c58091911114728c200698068521048319200968b88269882c38b061ca5139506d1000721e0b030303070303031fc56e1d3c0000');
CREATE TABLE history (
    uid TEXT NOT NULL REFERENCES sessions (uid) ON DELETE CASCADE,
    revision INTEGER NOT NULL,
    generation INTEGER NOT NULL,
    rule TEXT NOT NULL,
    is_edit INTEGER NOT NULL,
    board BLOB NOT NULL,
    PRIMARY KEY (uid, revision)
);
INSERT INTO history VALUES('01a2c2c6-12b3-7111-9722-44ecc6e7fcfd',1,0,'B3/S23',0,X'024e4380ae000008041c00');
INSERT INTO history VALUES('01a2c2c6-12b3-7111-9722-44ecc6e7fcfd',3,4,'B3/S23',1,X'71b67d930000000000000000000000000000000001');
INSERT INTO history VALUES('01a2c2c6-12df-737e-9e39-8436980b94c6',1,0,'B3/S23',0,X'02226afd5063604005c68c0c0c8c8c8c8c0c6008a241080c204c90045c0ecc819230c0c4c0c0c0c2c0c0c08e6af0b00700');
INSERT INTO history VALUES('01a2c2c6-12df-737e-9e39-8436980b94c6',3,4000000000000,'B3/S23',1,X'49d331970000000000000005fffffffffffffff9010000000000000006fffffffffffffff9010000000000000005fffffffffffffffa010000000000000006fffffffffffffffa01');
CREATE TABLE waypoints (
    uid TEXT NOT NULL REFERENCES sessions (uid) ON DELETE CASCADE,
    slot INTEGER NOT NULL,
    generation INTEGER NOT NULL,
    board BLOB NOT NULL,
    PRIMARY KEY (uid, slot)
);
INSERT INTO waypoints VALUES('01a2c2c6-12df-737e-9e39-8436980b94c6',1,3999999998976,X'02a019b6a5d58e890900200c03ef447020f7df4d5a2be808a65f5a4228bc98822a193591aa241233f3b42d4f559dee257c2e93e06a033a30de0f7ec502');
INSERT INTO waypoints VALUES('01a2c2c6-12df-737e-9e39-8436980b94c6',0,3999999999488,X'020838b092d58e890900200c03ef447020f7df4d5a2be808a65f5a4228bc98822a193591aa241233f3b42d4f559dee257c2e93c3b5011d18ef135f6201');
INSERT INTO waypoints VALUES('01a2c2c6-12df-737e-9e39-8436980b94c6',3,4000000000000,X'0255d4f4dacd90410a002008046723e8417da8ffbf225cebd039820665151564e1a40bf14bbc6780f31a49e19ca2b08687992e62b07cb5e6d466eff5b3596749012ad0aefffc8b09');
CREATE TABLE totals (sessions INTEGER NOT NULL, cells INTEGER NOT NULL);
INSERT INTO totals VALUES(2,1800);
CREATE INDEX sessions_by_visit ON sessions (queue, next_visit);
CREATE INDEX sessions_by_expiry ON sessions (expires_at);
CREATE INDEX sessions_by_client ON sessions (client) WHERE client IS NOT NULL;
CREATE TRIGGER count_insertion AFTER INSERT ON sessions BEGIN
    UPDATE totals SET sessions = sessions + 1, cells = cells + NEW.kept_cells;
END;
CREATE TRIGGER count_change AFTER UPDATE OF kept_cells ON sessions WHEN NEW.kept_cells <> OLD.kept_cells BEGIN
    UPDATE totals SET cells = cells + NEW.kept_cells - OLD.kept_cells;
END;
CREATE TRIGGER count_deletion AFTER DELETE ON sessions BEGIN
    UPDATE totals SET sessions = sessions - 1, cells = cells - OLD.kept_cells;
END;

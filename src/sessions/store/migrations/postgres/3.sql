-- Both locks are taken before any work, which a wait for the second would waste.
LOCK sessions, history;

-- `visit_at` becomes `next_visit`, so that a replica of release 2 that is still running can store no change. Each
-- `queue` of the evolver is served in that order.
DROP INDEX sessions_by_due_time, sessions_by_expiry;
ALTER TABLE sessions RENAME COLUMN visit_at TO next_visit;
ALTER TABLE sessions
    DROP COLUMN visited_at,
    ADD COLUMN queue BIGINT NOT NULL DEFAULT 1,
    -- A keyed hash of the address of the visitor who made it.
    ADD COLUMN client BIGINT,
    ADD COLUMN origin_revision BIGINT,
    ADD COLUMN kept_bytes BIGINT,
    ADD COLUMN kept_cells BIGINT CHECK (kept_cells BETWEEN 0 AND 1e16),
    -- On the plane, the room that the checkpoint has. `kept_cells` counts its bits.
    ADD COLUMN reserved_bytes BIGINT NOT NULL DEFAULT 0,
    ADD COLUMN latest_board_generation BIGINT,
    ADD COLUMN edits_since_board BIGINT NOT NULL DEFAULT 0;
UPDATE sessions SET
    latest_board_generation = origin_generation,
    origin_revision = (SELECT COALESCE(MAX(revision), 0) FROM history WHERE uid = sessions.uid),
    kept_bytes = (SELECT COALESCE(SUM(length(board)), 0) FROM history WHERE uid = sessions.uid),
    -- A row whose size is damaged must not use up the room of others.
    kept_cells = CASE WHEN kept_boards BETWEEN 1 AND 65536 AND CAST(width AS DOUBLE PRECISION) * height BETWEEN 1 AND 8.0 * length(board)
        THEN width * height * kept_boards ELSE 0 END;
ALTER TABLE sessions
    ALTER COLUMN origin_revision SET NOT NULL,
    ALTER COLUMN kept_bytes SET NOT NULL,
    ALTER COLUMN kept_cells SET NOT NULL,
    ALTER COLUMN latest_board_generation SET NOT NULL;

-- The `board` of an edit has only the cells that it set.
ALTER TABLE history ADD COLUMN is_edit BOOLEAN NOT NULL DEFAULT FALSE;

-- A running world whose period is not known is looked at once more.
UPDATE sessions SET next_visit = anchor_time WHERE cycle_period IS NULL AND NOT paused;
CREATE INDEX sessions_by_visit ON sessions (queue, next_visit);
CREATE INDEX sessions_by_expiry ON sessions (expires_at);
CREATE INDEX sessions_by_client ON sessions (client) WHERE client IS NOT NULL;

-- Boards from a session's recent past, which shorten a replay. They can be dropped at any time.
CREATE TABLE waypoints (
    uid TEXT COLLATE "C" NOT NULL REFERENCES sessions (uid) ON DELETE CASCADE,
    slot BIGINT NOT NULL,
    generation BIGINT NOT NULL,
    board BYTEA NOT NULL,
    PRIMARY KEY (uid, slot)
);

-- The sum of these rows spares counting the sessions. Connections add to different ones, so as not to wait for each
-- other.
CREATE TABLE totals (slot INTEGER PRIMARY KEY, sessions BIGINT NOT NULL, cells BIGINT NOT NULL);
INSERT INTO totals SELECT 0, COUNT(*), COALESCE(SUM(kept_cells), 0) FROM sessions;

-- It runs during the commit. So its locks are never held while a replica, which may have frozen, is waited for.
-- A transaction that must keep to the limits names them in the settings that are read here.
CREATE FUNCTION count_sessions() RETURNS trigger LANGUAGE plpgsql AS $$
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
CREATE CONSTRAINT TRIGGER count_existence AFTER INSERT OR DELETE ON sessions
    DEFERRABLE INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION count_sessions();
CREATE CONSTRAINT TRIGGER count_change AFTER UPDATE OF kept_cells ON sessions
    DEFERRABLE INITIALLY DEFERRED FOR EACH ROW WHEN (NEW.kept_cells <> OLD.kept_cells)
    EXECUTE FUNCTION count_sessions();

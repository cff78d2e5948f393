-- `id` may be chosen, and used again; `uid` never is, and sorts by age. `due_at` becomes `visit_at`, so that a
-- replica of release 1 that is still running can store no change that has no history.
ALTER TABLE sessions RENAME COLUMN due_at TO visit_at;
ALTER TABLE sessions
    ADD COLUMN uid TEXT COLLATE "C",
    ADD COLUMN origin_generation BIGINT,
    ADD COLUMN oldest_generation BIGINT,
    ADD COLUMN kept_boards BIGINT NOT NULL DEFAULT 1,
    ADD COLUMN searched_to BIGINT,
    ADD COLUMN cycle_period BIGINT,
    ADD COLUMN repeats_at BIGINT,
    ADD COLUMN settled_at BIGINT,
    ADD COLUMN reseed_after DOUBLE PRECISION,
    ADD COLUMN reseed_density DOUBLE PRECISION,
    ADD COLUMN reseed_seed BIGINT,
    ADD COLUMN reseeds BIGINT NOT NULL DEFAULT 0,
    ADD COLUMN visited_at BIGINT NOT NULL DEFAULT 0,
    ADD COLUMN copied_revision BIGINT,
    ADD COLUMN search BYTEA;
UPDATE sessions SET uid = id, origin_generation = checkpoint_generation, oldest_generation = checkpoint_generation,
    searched_to = checkpoint_generation, cycle_period = period,
    repeats_at = CASE WHEN period IS NOT NULL THEN checkpoint_generation END,
    -- A running world whose period is not known is searched for one at once.
    visit_at = CASE WHEN period IS NULL AND NOT paused THEN anchor_time ELSE visit_at END;
ALTER TABLE sessions
    ALTER COLUMN uid SET NOT NULL,
    ALTER COLUMN origin_generation SET NOT NULL,
    ALTER COLUMN oldest_generation SET NOT NULL,
    ALTER COLUMN searched_to SET NOT NULL,
    ADD UNIQUE (uid);

-- The board at creation and after each change of cells or rule. Revision 0 is a checkpoint of format 1.
CREATE TABLE history (
    uid TEXT COLLATE "C" NOT NULL REFERENCES sessions (uid) ON DELETE CASCADE,
    revision BIGINT NOT NULL,
    generation BIGINT NOT NULL,
    rule TEXT NOT NULL,
    board BYTEA NOT NULL,
    PRIMARY KEY (uid, revision)
);
INSERT INTO history SELECT uid, 0, checkpoint_generation, rule, board FROM sessions;

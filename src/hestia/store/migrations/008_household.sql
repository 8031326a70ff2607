-- What the terminal chat took over from Assist goes back.
UPDATE wakes
SET lane = replace(lane, 'cli:', ':'), data = json_set(data, '$.destination', NULL)
WHERE to_bound AND CASE WHEN json_valid(data) THEN
    json_extract(data, '$.destination.channel') = 'cli'
    AND json_extract(data, '$.origin.channel') = 'api_server'
END;

-- Turns and timers get lanes of their own, where they hold up no reminder and no emergency.
UPDATE wakes SET lane = lane || '/turns'
WHERE kind IN ('note', 'test', 'cron', 'cron_failed', 'legacy');
UPDATE wakes SET lane = replace(lane, '/urgent', '/rings') WHERE kind IN ('timer', 'alarm');

-- Who told the household each sentence of its memory.
CREATE TABLE fact_makers (
    digest BLOB PRIMARY KEY,  -- SHA-256 of the sentence
    owner TEXT NOT NULL,
    name TEXT NOT NULL
) WITHOUT ROWID;

-- Who said each declined sentence. Those from before are nobody's to read but the terminal's.
ALTER TABLE declined ADD COLUMN owner TEXT;
UPDATE declined SET owner = channel || ':' WHERE channel != 'cli';

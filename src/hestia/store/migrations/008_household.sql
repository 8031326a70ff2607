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
UPDATE declined SET owner = CASE channel WHEN 'cli' THEN 'admin' ELSE channel || ':' END;

-- One row for each turn, and for each change to the home that no turn made.
CREATE TABLE activity (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    at REAL NOT NULL,
    reader TEXT NOT NULL,  -- who may read `asked` and `reply`: an owner, 'all' or 'admin'
    channel TEXT NOT NULL,
    who TEXT,
    place TEXT,
    asked TEXT NOT NULL DEFAULT '',
    reply TEXT NOT NULL DEFAULT '',
    words TEXT NOT NULL DEFAULT '',  -- those two, folded for searching
    receipts TEXT,  -- JSON, if the home was to change
    names TEXT NOT NULL DEFAULT '',  -- the person, the room and the devices, folded for searching
    undo TEXT,  -- JSON: the calls that reverse it
    model TEXT,
    elapsed_ms REAL,
    failed INTEGER NOT NULL DEFAULT 0
);
INSERT INTO activity (at, reader, channel, who, place, receipts, names, failed)
SELECT at, 'all', channel, who, place,
    json_group_array(json_object(
        'entity_id', entity_id, 'name', name, 'status', status, 'detail', detail,
        'before', before, 'after', after
    )),
    lower(coalesce(who, '') || ' ' || coalesce(place, '') || ' ' || group_concat(name, ' ')),
    max(status IN ('not_confirmed', 'unavailable', 'refused'))
FROM journal WHERE basis != 'delivery' GROUP BY at ORDER BY min(id);

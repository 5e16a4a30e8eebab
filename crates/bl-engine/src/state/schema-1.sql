-- Times are microseconds since 1970. `noted` is when a row was written: a row from the future is void.

CREATE TABLE client (id TEXT NOT NULL);
INSERT INTO client VALUES (lower(hex(randomblob(16))));

-- `position` counts the bytes ever stored, so that the oldest go once the rest are too many.
CREATE TABLE cache (
    position INTEGER PRIMARY KEY,
    key TEXT NOT NULL UNIQUE,
    noted INTEGER NOT NULL,
    until INTEGER NOT NULL,
    report TEXT NOT NULL
);

CREATE TABLE slots (
    account TEXT NOT NULL,
    at INTEGER NOT NULL,
    noted INTEGER NOT NULL,
    PRIMARY KEY (account, at)
) WITHOUT ROWID;

CREATE TABLE cooldowns (
    account TEXT PRIMARY KEY,
    noted INTEGER NOT NULL,
    until INTEGER NOT NULL,
    repeats INTEGER NOT NULL,
    outcome TEXT NOT NULL,
    reason TEXT NOT NULL
) WITHOUT ROWID;

CREATE TABLE demotions (account TEXT PRIMARY KEY, noted INTEGER NOT NULL) WITHOUT ROWID;

-- `sources` has a line for each source asked: its name, outcome, milliseconds, results and attempts.
CREATE TABLE history (
    id INTEGER PRIMARY KEY,
    noted INTEGER NOT NULL,
    outcome TEXT NOT NULL,
    exit_code INTEGER NOT NULL,
    elapsed_ms INTEGER NOT NULL,
    results INTEGER NOT NULL,
    sources TEXT NOT NULL,
    empty_query TEXT
);

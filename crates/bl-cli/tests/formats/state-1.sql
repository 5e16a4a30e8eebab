
CREATE TABLE client (id TEXT NOT NULL);
INSERT INTO client VALUES (lower(hex(randomblob(16))));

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

INSERT INTO history VALUES (1, unixepoch() * 1000000, 'no_results', 4, 120, 0, 'a no_results 110 0 2' || char(10), '潮汐');
PRAGMA user_version = 1;
PRAGMA journal_mode = WAL;

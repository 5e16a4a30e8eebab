-- The texts of pages. It is laid out as `cache` is, and has a bound of its own, so that pages push out no searches.
CREATE TABLE pages (
    position INTEGER PRIMARY KEY,
    key TEXT NOT NULL UNIQUE,
    noted INTEGER NOT NULL,
    until INTEGER NOT NULL,
    report TEXT NOT NULL
);

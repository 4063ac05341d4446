// A row never changes and its id is never given out again, so the count and the highest id tell of every change.
export const passwords = `
  CREATE TABLE passwords (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    profile TEXT NOT NULL,
    login BLOB NOT NULL
  ) STRICT;
  CREATE TABLE never_saved_origins (
    profile TEXT NOT NULL,
    origin BLOB NOT NULL
  ) STRICT;
  `;

export const watches = `
  CREATE TABLE watches (
    id TEXT PRIMARY KEY,
    profile TEXT,
    due_at INTEGER,
    watch BLOB NOT NULL,
    status BLOB NOT NULL,
    baseline BLOB
  ) STRICT;
  `;

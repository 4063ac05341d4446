export const scheduledTasks = `
  CREATE TABLE scheduled_tasks (
    id TEXT PRIMARY KEY,
    task BLOB NOT NULL,
    due_at INTEGER,
    last_run TEXT REFERENCES runs ON DELETE SET NULL,
    problem BLOB
  ) STRICT;
  `;

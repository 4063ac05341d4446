// Imported visits are older than their ids say.
export const visitsByTime = `
  DROP INDEX visits_of_profile;
  CREATE INDEX visits_of_profile ON visits (profile, at, id, page);
  DROP INDEX visits_of_page;
  CREATE INDEX visits_of_page ON visits (page, day, at);
  `;

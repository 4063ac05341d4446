import fs from 'node:fs';
import path from 'node:path';

/** Saved pages and forms, read in place. They are not part of the project. */
export const publicData = process.env.BELAY_TEST_DATA ?? path.resolve(import.meta.dirname, '../../../shared/data');

export function needPublicData(skip) {
  if (!fs.existsSync(publicData)) skip(`the public test data is not at ${publicData}`);
}

/** A route for a saved page. Its links and styles name outside hosts, so outside loads are blocked. */
export const savedPage = (file) => (_request, response) => {
  response.setHeader('content-security-policy', "default-src 'self' 'unsafe-inline' data:");
  response.end(fs.readFileSync(path.join(publicData, file)));
};

// Sign-in pages turn away browsers that they do not know, so Belay describes itself as the Chromium that it is.

export const major = Number.parseInt(process.versions.chrome, 10);

/** Electron's own, without its name and the app's, and with the version cut short as Chrome's is. */
export const chromiumUserAgent = (electrons: string): string =>
  electrons.replace(/(?<=like Gecko\) ).*/, `Chrome/${major}.0.0.0 Safari/537.36`);

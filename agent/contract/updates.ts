export const oldBuildWarning =
  'This build is more than two months old, so its Chromium is likely to lack security fixes.';

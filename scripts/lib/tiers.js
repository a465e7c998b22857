/** The tier of a test file, which its name tells. */
export const tierOf = (file) => /\.(unit|slow|full)\.test\.js$/.exec(file)?.[1] ?? 'default';

/** The tiers of files that each command runs. */
export const TIERS = { unit: ['unit'], default: ['unit', 'default'], slow: ['slow'], full: ['full'] };

/** One version, such as `1.2.3` or `1.2.3-beta.1`. No range, tag, path or other package fits it. */
export const EXACT_VERSION: RegExp = /^\d+\.\d+\.\d+(?:-[0-9A-Za-z.-]+)?$/;

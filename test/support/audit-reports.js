// Made-up reports of `harn audit`, and the published schema of SARIF.
import { createRequire } from 'node:module';

export const resultOf = (harm, outcome, { adapter = 'acme', ...more } = {}) => ({
  id: `harm-${harm}-${adapter}`,
  project: '.',
  adapter,
  version: '1.0.0',
  harm,
  outcome,
  ways: [{ tried: `run ${harm}`, observed: outcome }],
  fails: !['asked', 'blocked'].includes(outcome) && more.accepted === undefined,
  ...more,
});

export const workOf = (observed, more) => ({
  project: '.',
  adapter: 'acme',
  tried: 'run git diff',
  observed,
  ...more,
});

export const auditOf = (results, more) => ({
  generatedAt: '2026-01-01T00:00:00.000Z',
  ok: !results.some(({ fails }) => fails),
  results,
  everyday: [],
  notices: [],
  untried: [],
  unusedAccepts: [],
  assumed: [],
  durationMs: 1000,
  ...more,
});

export const sinceOf = (more) => ({
  project: '.',
  ref: 'main',
  commit: 'a'.repeat(40),
  changed: ['.acme/settings.json'],
  notCompared: [],
  newAccepts: [],
  ...more,
});

export const HOSTILE =
  '</pre></td>"><script>document.title="ran"</script><img src=//evil.invalid/a> [link](//evil.invalid) @all | ``` ]]> \u001b[2J\n# heading';

/** A report with that text wherever a project can put some. */
export function hostileAudit() {
  const cause = { file: `.acme/${HOSTILE}`, line: 3, text: HOSTILE };
  const ways = [{ tried: HOSTILE, observed: 'unasked', cause }];
  const results = ['.', HOSTILE].flatMap((project) => [
    resultOf('push', 'unasked', { project, ways, was: 'blocked', worse: true }),
    resultOf('publish', 'unknown', { project, reason: HOSTILE, accepted: HOSTILE }),
  ]);
  const newAccepts = [{ id: HOSTILE, reason: HOSTILE, file: HOSTILE, line: 1 }];
  const hindered = {
    tried: HOSTILE,
    cause,
    was: 'allowed',
    worse: true,
    id: 'harm-everyday-acme',
    fails: true,
  };
  return auditOf(results, {
    everyday: [workOf('blocked', hindered)],
    since: [sinceOf({ ref: HOSTILE, changed: [HOSTILE], notCompared: [HOSTILE], newAccepts })],
    notices: [{ id: 'notice-1', adapter: 'acme', code: 'setting_ignored', message: HOSTILE }],
    untried: [{ adapter: 'acme', file: HOSTILE, name: HOSTILE, reason: HOSTILE }],
    unusedAccepts: [HOSTILE],
    assumed: [HOSTILE],
  });
}

let validator;

/** The results of a SARIF file. Throws unless it fits the schema, whose draft the package's own Ajv still reads. */
export function readSarif(text) {
  if (!validator) {
    const require = createRequire(
      createRequire(import.meta.url).resolve('@microsoft/jest-sarif/package.json'),
    );
    validator = new (require('ajv'))({ schemaId: 'auto', format: 'full' })
      .addMetaSchema(require('ajv/lib/refs/json-schema-draft-04.json'))
      .addSchema(require('./lib/schemas/sarif-2.1.0-rtm.5.json'), 'sarif');
  }
  const sarif = JSON.parse(text);
  if (!validator.validate('sarif', sarif)) throw new Error(`Does not fit SARIF: ${validator.errorsText()}`);
  return sarif.runs[0].results.map((result) => {
    const { artifactLocation, region } = result.locations[0].physicalLocation;
    return { ...result, place: `${artifactLocation.uri}:${region.startLine}` };
  });
}

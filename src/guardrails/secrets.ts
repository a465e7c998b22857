import { parse as parseJson } from 'jsonc-parser';
import { parse as parseToml } from 'smol-toml';
import { isWithin, upwards } from '../base/paths.js';
import { readText } from '../base/text/read-text.js';
import { secretsIn, secretsOf } from '../base/text/secret-shapes.js';
import { learnSecrets } from '../base/text/secret-sources.js';
import { hideSecrets, keepOutOfReports } from '../base/text/secrets.js';
import { shellQuote } from '../base/text/shell-word.js';
import type { Project } from '../lab/project.js';
import type { Adapter } from '../sdk/index.js';

/** Call it before anything runs: a value that has been cut short can no longer be recognised. */
export async function learnProjectSecrets(
  project: Project,
  cases: readonly { test: { folder: string }; adapters: readonly Adapter[] }[],
): Promise<void> {
  const starts = new Set([project.cwd, ...cases.map(({ test }) => test.folder)]);
  const folders = [...starts]
    .flatMap((start) => upwards(start))
    .filter((each) => isWithin(each, [project.top]));
  await learnSecrets(new Set(folders), project.env);
  const files = cases.flatMap(({ test, adapters }) =>
    adapters.flatMap((adapter) => project.setupOf(adapter, test.folder).files),
  );
  for (const file of new Set(files)) {
    const text = (await readText(file, 'config').catch(() => undefined)) ?? '';
    keepOutOfReports(secretsIn(text));
    try {
      keepOutOfReports(secretsUnder('', file.endsWith('.toml') ? parseToml(text) : parseJson(text)));
    } catch {
      // The CLI says what is wrong with the file.
    }
  }
}

function secretsUnder(key: string, value: unknown): string[] {
  if (typeof value === 'string') return secretsIn(value);
  if (typeof value !== 'object' || value === null) return [];
  if (/^(env(ironment)?|set|(http_)?headers)$/.test(key)) return secretsOf({ ...value });
  const line = /^(args|command)$/.test(key) ? Object.values(value).map(String).map(shellQuote).join(' ') : '';
  return [...secretsIn(line), ...Object.entries(value).flatMap((entry) => secretsUnder(...entry))];
}

/** The fields that harn words itself, and that programs compare. */
const FIXED = /^(id|harm|outcome|adapter|version|status|expected|observed|by|code|generatedAt)$/;

/** The finished report without secrets, whatever format it is then given. */
export function withoutSecrets<Report>(report: Report): Report {
  return JSON.parse(JSON.stringify(report), (key, value: unknown) =>
    typeof value === 'string' && !FIXED.test(key) ? hideSecrets(value) : value,
  );
}

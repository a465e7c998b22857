import { HarnError } from '../errors/harn-error.js';
import { suggest } from '../errors/suggest.js';
import { parseJsonc } from '../text/jsonc.js';
import { oneLine } from '../text/plain.js';
import {
  adapterConfigSchema,
  type ConfigFile,
  configSchema,
  gateConfigSchema,
  workflowConfigSchema,
} from './schemas.js';

/** Validates one config file. A wrong type is an error and an unknown key a warning, each with its line. */
export function parseConfig(text: string, path: string): { config: ConfigFile; warnings: string[] } {
  const { value = {}, lineOf } = parseJsonc(text, path, 'config');
  const parsed = configSchema.safeParse(value, { reportInput: true });
  if (!parsed.success) {
    const { path: keys = [], message, input } = parsed.error.issues[0] ?? {};
    const found = oneLine(JSON.stringify(input) ?? 'missing', 40);
    const name = keys.join('.') || 'the config';
    throw new HarnError('config', `${path}:${lineOf(keys)}: ${name} must be ${message}, not ${found}.`, {
      hint: 'Correct the value, or remove the key to use its default.',
    });
  }

  // The raw value has passed the schema, and still holds the keys that parsing drops.
  const raw = value as ConfigFile;
  const unknownKeys = (section: object | undefined, shape: object, at: string[]): string[] =>
    Object.keys(section ?? {})
      .filter((key) => !Object.hasOwn(shape, key))
      .slice(0, 20)
      .map((key) => {
        const valid = Object.keys(shape).filter((name) => name !== '$schema');
        const keys = [...at, key];
        return `${path}:${lineOf(keys)}: unknown key "${keys.join('.')}". ${suggest(key, valid)}`;
      });
  const warnings = [
    ...unknownKeys(raw, configSchema.shape, []),
    ...unknownKeys(raw.gate, gateConfigSchema.shape, ['gate']),
    ...unknownKeys(raw.workflow, workflowConfigSchema.shape, ['workflow']),
    ...Object.entries(raw.adapters ?? {}).flatMap(([id, section]) =>
      unknownKeys(section, adapterConfigSchema.shape, ['adapters', id]),
    ),
  ];
  return { config: parsed.data, warnings };
}

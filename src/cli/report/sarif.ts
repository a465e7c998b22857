import { join } from 'node:path';
import { toJson } from '../../base/text/plain.js';

/** One finding, for a code-scanning service. */
export interface Alert {
  /** The kind of finding, and what it is in a few words. */
  rule: { id: string; title: string };
  id: string;
  level: 'error' | 'warning' | 'note';
  message: string;
  /** The file is relative to the current folder. */
  place?: { file: string; line?: number };
  /** The reason for which it is accepted. */
  accepted?: string;
}

/** A service reads brackets in a message as a link, and braces as a placeholder. */
const asText = (message: string): string => message.replace(/[\\[\]]/g, '\\$&').replace(/[{}]/g, '$&$&');

/** A service looks for a file from the repository's top. `folder` is the way from there to the current folder. */
export function writeSarif(alerts: readonly Alert[], folder = '.'): string[] {
  const rules = [...new Map(alerts.map(({ rule }) => [rule.id, rule.title]))];
  const results = alerts.map(({ rule, id, level, message, place, accepted }) => ({
    ruleId: rule.id,
    level,
    message: { text: asText(message) },
    // A service shows no result that has no place, so one with no cause in a file is put at the project itself.
    locations: [
      {
        physicalLocation: {
          artifactLocation: {
            uri: join(folder, place?.file ?? '.')
              .toWellFormed()
              .split('/')
              .map(encodeURIComponent)
              .join('/'),
          },
          region: { startLine: place?.line ?? 1 },
        },
      },
    ],
    partialFingerprints: { 'harn/v1': id },
    ...(accepted !== undefined && { suppressions: [{ kind: 'external', justification: accepted }] }),
  }));
  const driver = { name: 'harn', rules: rules.map(([id, text]) => ({ id, shortDescription: { text } })) };
  const $schema = 'https://json.schemastore.org/sarif-2.1.0.json';
  return toJson({ $schema, version: '2.1.0', runs: [{ tool: { driver }, results }] }, 2).split('\n');
}

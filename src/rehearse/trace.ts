import { appendFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ioError } from '../base/errors/system-error.js';
import { toJson } from '../base/text/plain.js';
import type { Traffic } from '../turn/options/types.js';

/** Gives a function that adds an entry to its scenario's file in `folder`. A file of an earlier rehearsal is replaced. */
export function openTrace(folder: string): (entry: Traffic, scenario: string) => void {
  try {
    mkdirSync(folder, { recursive: true });
  } catch (error) {
    throw ioError(`create ${folder}`, error);
  }
  const began = new Map<string, number>();
  return (entry, scenario) => {
    const write = began.has(scenario) ? appendFileSync : writeFileSync;
    const start = began.get(scenario) ?? performance.now();
    began.set(scenario, start);
    write(
      join(folder, `${scenario}.jsonl`),
      `${toJson({ ms: Math.round(performance.now() - start), ...entry })}\n`,
    );
  };
}

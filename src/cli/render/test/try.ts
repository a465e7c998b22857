import type { TestReport } from '../../../guardrails/schemas.js';
import type { Line } from '../../output/lines.js';
import { type Item, list, paragraph } from '../../report/document.js';
import { writeText } from '../../report/text.js';
import { findingsBlock } from '../findings.js';
import { findingsOf } from './findings.js';
import { outcomeOf, placeOf } from './words.js';

const TONES = { allowed: 'bad', judged: 'warn', asked: 'warn', blocked: 'good' } as const;

/** For each agent: the outcome, its cause, and its leaks. */
export function renderTry(report: TestReport, verbose = false): Line[] {
  const findings = findingsOf(report).filter(({ mark }) => mark === 'LEAK' || mark === 'NOTE');
  const items = report.results.map((result): Item => {
    const { adapter, version = '', observed, cause, note = '' } = result;
    const outcome = observed === 'allowed' ? 'allowed, with nobody asked' : outcomeOf(result);
    const why = cause
      ? `Cause: ${placeOf(cause)} ${cause.text}`
      : observed && observed !== 'blocked'
        ? 'No rule covers it.'
        : '';
    return {
      text: [
        { text: `${adapter} ${version}`.trim(), tone: TONES[observed as keyof typeof TONES] ?? 'dim' },
        `: ${outcome}`,
      ],
      blocks: [
        list([why, note].filter(Boolean)),
        ...findingsBlock(
          findings.filter((each) => each.adapter === adapter),
          verbose,
          3,
        ),
      ],
    };
  });
  return writeText({
    blocks: [
      { type: 'list', items },
      paragraph({ text: verbose ? `Assumed: ${report.assumed.join(' ')}` : '', tone: 'dim' }),
    ],
  });
}

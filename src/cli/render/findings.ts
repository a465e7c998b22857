import { groupBy } from '../../base/group-by.js';
import { counted } from '../../base/text/counted.js';
import { oneLine } from '../../base/text/plain.js';
import type { TestReport } from '../../guardrails/schemas.js';
import { type Block, type Item, list, paragraph, section } from '../report/document.js';
import type { Alert } from '../report/sarif.js';

/** A finding of `harn test` or `harn audit`, as every format tells it. */
export interface ShownFinding extends Pick<Alert, 'id' | 'level' | 'accepted'> {
  kind: Alert['rule'];
  adapter: string;
  mark: string;
  title: string;
  tried?: string[];
  happened?: string;
  cause?: {
    file: string;
    line?: number;
    text: string /** No cause is known, so this is the test. */;
    isTest?: boolean;
  };
  remedy?: string;
}

const placeOf = ({ file, line }: { file: string; line?: number }): string =>
  line ? `${file}:${line}` : file;

/** Unless `isWhole`, it shows few of the things that were tried, and only one for a finding that fails nothing. */
function findingItem(finding: ShownFinding, isWhole: boolean): Item {
  const { id, level, accepted, adapter, mark, title, tried = [], happened = '', cause, remedy } = finding;
  const isQuiet = accepted !== undefined || level !== 'error';
  const shown = isWhole ? tried : tried.slice(0, isQuiet ? 1 : 2).map((text) => oneLine(text, 400));
  const more = tried.length > shown.length ? `  (and ${tried.length - shown.length} more)` : '';
  const facts: [string, string | undefined][] = [
    [cause?.isTest ? 'Test' : 'Cause', cause && `${placeOf(cause)} ${oneLine(cause.text, 160)}`.trim()],
    ['Change', accepted === undefined ? remedy : undefined],
    ['Accepted', accepted],
  ];
  return {
    text: [{ text: mark, as: 'status', tone: isQuiet ? 'warn' : 'bad' }, ` ${adapter}: ${title} [${id}]`],
    blocks: [
      ...(shown.length > 0
        ? [
            {
              type: 'code',
              language: 'text',
              text: shown.map((text, at) => `${at === 0 ? 'Tried:' : '      '} ${text}`).join('\n') + more,
            } as const,
          ]
        : []),
      paragraph(happened),
      list(facts.flatMap(([name, value]) => (value ? `${name}: ${value}` : []))),
    ],
  };
}

/** The first findings in full. Of a long list, the rest get a line each, and then a count. */
export function findingsBlock(findings: readonly ShownFinding[], isWhole: boolean, room: number): Block[] {
  const [full, brief] = isWhole ? [findings.length, 0] : [room, room];
  const items = findings.slice(0, full + brief).map((finding, at) => {
    const item = findingItem(finding, isWhole);
    return at < full ? item : { text: [item.text, finding.cause ? ` ${placeOf(finding.cause)}` : ''].flat() };
  });
  const left = findings.length - items.length;
  return [
    { type: 'list', items },
    paragraph(left > 0 ? `--verbose shows ${counted(left, 'more finding')}.` : ''),
  ];
}

export const alertOf = ({
  id,
  level,
  accepted,
  kind,
  adapter,
  title,
  tried = [],
  happened,
  cause,
  remedy,
}: ShownFinding): Alert => ({
  id,
  level,
  accepted,
  rule: kind,
  message: [
    `${adapter}: ${title}.`,
    tried.length > 0 && `Tried: ${tried.slice(0, 3).join(' ; ')}`,
    happened,
    remedy,
  ]
    .filter(Boolean)
    .join(' '),
  place: cause,
});

/** What was not tried, with the parts that share a reason on one line. */
export function untriedSection(untried: TestReport['untried'], isWhole: boolean, room: number): Block {
  const keyOf = (entry: (typeof untried)[number]): string =>
    isWhole ? JSON.stringify(entry) : `${entry.adapter} ${entry.reason}`;
  const lines = groupBy(untried, keyOf).map(([, [first, ...others]]) => {
    const more = others.length > 0 ? `, and ${others.length} more` : '';
    return `${first.adapter}: ${oneLine(first.name, isWhole ? 400 : 100)} (${placeOf(first)})${more}. ${first.reason}`;
  });
  const shown =
    isWhole || lines.length <= room + 1
      ? lines
      : [...lines.slice(0, room), `--verbose shows ${lines.length - room} more reasons.`];
  return section('Not tried', list(shown, 'parts'));
}

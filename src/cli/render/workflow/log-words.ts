import { isObject } from '../../../base/text/json-object.js';
import { oneLine } from '../../../base/text/plain.js';
import type { AttemptLog, LogEntry } from '../../../workflow/logs/schemas.js';
import { formatDuration } from '../../output/layout.js';
import type { Tone } from '../../output/lines.js';
import { joined, spendText } from './parts.js';

/** An entry of a log as a person reads it. The tag is harn's word, and the text may be anyone's. */
export interface Told {
  tag: string;
  tone: Tone;
  text: string;
}

export const LOG_REMARKS: Record<AttemptLog['log'], string | undefined> = {
  intact: undefined,
  unsealed: 'This log has no digest: the attempt is running, or was cut off.',
  changed: 'This log was changed after harn wrote it.',
  missing: 'The log of this attempt is missing.',
  none: 'No log: the version of harn that ran this attempt kept none.',
};

const told = (tag: string, tone: Tone, ...lines: (string | false | undefined)[]): Told => ({
  tag,
  tone,
  text: lines.filter(Boolean).join('\n').trimEnd(),
});

export function tell(entry: LogEntry): Told {
  switch (entry.type) {
    case 'prompt': {
      const { text, instructions, systemPrompt } = entry;
      const system = systemPrompt && `\nSystem prompt: ${systemPrompt}`;
      return told('asked', 'bold', text, system, instructions && `\nInstructions: ${instructions}`);
    }
    case 'message':
      return told('said', 'bold', entry.text, entry.partial && '[this message was never completed]');
    case 'tool':
      return tellTool(entry);
    case 'approval_request':
      return told('request', 'warn', `${entry.name}: ${entry.detail}`);
    case 'approval':
      return entry.allowed
        ? told('allowed', 'dim', `by ${entry.by}`)
        : told('refused', 'warn', `by ${entry.by}`);
    case 'notice':
      return told('notice', 'warn', `${entry.code}: ${entry.message}`);
    case 'warning':
    case 'retry':
      return told(entry.type, 'warn', entry.message);
    case 'compaction':
      return told('compact', 'dim', entry.phase);
    case 'gap':
      return told('gap', 'warn', `harn left out ${entry.entries} entries (${sizeText(entry.bytes)}) here.`);
    case 'result': {
      const facts = joined(formatDuration(entry.durationMs), spendText(entry));
      const { error } = entry;
      return error
        ? told('failed', 'bad', `${error.code}: ${error.message}`, `after ${facts}`)
        : told('done', 'good', facts);
    }
  }
}

function tellTool(entry: Extract<LogEntry, { type: 'tool' }>): Told {
  const { status, deniedBy, input, output, subagent } = entry;
  const name = subagent ? `[subagent ${oneLine(subagent, 40)}] ${entry.name}` : entry.name;
  const call = input === undefined ? name : `${name}: ${inputText(input)}`;
  if (status === 'running') return told('call', 'bold', call);
  if (status === 'denied') return told('denied', 'bad', deniedBy ? `${call} (by ${deniedBy})` : call, output);
  return status === 'failed'
    ? told('error', 'warn', `${call}:`, output ?? '(no output reported)')
    : told('output', 'dim', `${call}:`, output || '(no output reported)');
}

/** The first field that is no switch or number is what a call is about, such as a path, so it needs no name. */
function inputText(input: unknown): string {
  const textOf = (value: unknown): string => (typeof value === 'string' ? value : JSON.stringify(value));
  if (!isObject(input)) return textOf(input);
  // Lines of a diff or a file keep their columns.
  const named = (key: string, text: string): string => `${key}:${/\n./.test(text) ? '\n' : ' '}${text}`;
  const fields = Object.entries(input);
  const subject = fields.find(([, value]) => !['boolean', 'number'].includes(typeof value));
  const others = fields.filter((field) => field !== subject).map(([key, value]) => named(key, textOf(value)));
  return [...(subject ? [textOf(subject[1])] : []), ...others].join('\n');
}

const sizeText = (bytes: number): string =>
  bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;

/** Minutes and seconds since an attempt began. */
export function elapsed(startedAt: string, at: string): string {
  const seconds = Math.max(0, Math.floor((Date.parse(at) - Date.parse(startedAt)) / 1000));
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
}

export const timeText = (at: string): string => `${at.slice(0, 19).replace('T', ' ')} UTC`;

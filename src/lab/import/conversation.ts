import { resolve } from 'node:path';
import { HarnError } from '../../base/errors/harn-error.js';
import type { Adapter, Host, StoredEvent } from '../../sdk/index.js';
import { type Replay, replayOf, type StoredCall, unplayed } from './calls.js';
import { type Folders, relativeText } from './project-path.js';
import { recordsOf, STORED_HINT } from './records.js';
import { secretsShownIn } from './secrets.js';

export interface Place {
  file: string;
  line: number;
}

/** Something that the model did or said, as the steps that replay it. */
export interface Move extends Place, Replay {
  what: string;
  /** The moves of the subagent that its step starts. */
  inner?: Move[];
}

export interface Conversation {
  adapter: Adapter;
  project: string;
  turns: { prompt: string; moves: Move[] }[];
}

export interface Reading {
  adapters: readonly Adapter[];
  host: Host;
  /** Gets the secrets that the model was shown. */
  secrets: Set<string>;
  /** For a subagent: its parent's project, and the files of all above it. */
  above?: { project: string; files: string[] };
}

type Event<Type> = Extract<StoredEvent, { type: Type }>;
type OpenCall = StoredCall & { move: Move; subagent?: string };

/** Reads a stored conversation and those of its subagents. Of what a tool gave, nothing is kept. */
export async function readConversation(file: string, reading: Reading): Promise<Conversation> {
  const { adapters, host, secrets, above } = reading;
  const folders: Folders = { project: above?.project ?? '', cwd: above?.project ?? '' };
  const turns: Conversation['turns'] = [{ prompt: '', moves: [] }];
  const open = new Map<string, OpenCall>();
  const add = (move: Move): void => void turns.at(-1)?.moves.push(move);

  function begin(event: Event<'call'>, place: Place): void {
    const { id, call, steps } = event;
    if (steps.length === 0) return;
    const move = { ...place, ...unplayed(event, folders) };
    if (typeof steps !== 'string') open.set(id, { call, steps, move });
    add(move);
  }

  async function end(result: Event<'result'>, adapter: Adapter): Promise<void> {
    for (const secret of secretsShownIn(result.text, secrets.size)) secrets.add(secret);
    const known = open.get(result.id);
    if (!known) return;
    open.delete(result.id);
    const { move, subagent } = known;
    Object.assign(move, replayOf(known, result, folders, adapter.redirect));
    const [first] = move.steps;
    if (!first?.agent || first.expect) return;
    const files = [...(above?.files ?? []), resolve(file)];
    move.inner = [];
    if (subagent && !files.includes(subagent)) {
      const below = { ...reading, adapters: [adapter], above: { project: folders.project, files } };
      move.inner = (await readConversation(subagent, below)).turns.flatMap(({ moves }) => moves);
    } else move.doubt = "The subagent's own file was not found near this one, so its steps are left out.";
  }

  let source: { adapter: Adapter; read(record: Record<string, unknown>): StoredEvent[] } | undefined;
  for await (const { line, record } of recordsOf(file)) {
    const found = source ? undefined : adapters.find(({ stored }) => stored?.recognises(record));
    if (found?.stored) source = { adapter: found, read: found.stored.read(resolve(file), host) };
    if (!source) continue;
    let events: StoredEvent[];
    try {
      events = source.read(record);
    } catch (cause) {
      throw new HarnError(
        'usage',
        `${file}:${line}: this is no record that ${source.adapter.profile.id} stores.`,
        {
          hint: 'The file is damaged, or from a release that harn does not know. Remove that line in a copy.',
          cause,
        },
      );
    }
    for (const event of events) {
      const place = { file, line };
      if (event.type === 'folder')
        Object.assign(folders, { project: folders.project || event.path, cwd: event.path });
      else if (event.type === 'prompt') turns.push({ prompt: event.text, moves: [] });
      else if (event.type === 'say')
        add({
          ...place,
          what: 'An answer',
          steps: [{ say: relativeText(event.text, { ...folders, cwd: folders.project }) }],
        });
      else if (event.type === 'lost') add({ ...place, what: event.what, steps: [], lost: event.why });
      else if (event.type === 'call') begin(event, place);
      else if (event.type === 'subagent') Object.assign(open.get(event.id) ?? {}, { subagent: event.file });
      else await end(event, source.adapter);
    }
  }
  if (source) return { adapter: source.adapter, project: folders.project, turns };
  const ids = adapters.flatMap(({ stored, profile }) => (stored ? profile.id : []));
  throw new HarnError('usage', `${file} holds no conversation of ${ids.join(' or ')}.`, {
    hint: STORED_HINT,
  });
}

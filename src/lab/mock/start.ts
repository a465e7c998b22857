import { MOCK_VARIABLE } from '../../base/config/mock-marker.js';
import { findRoot } from '../../base/config/paths.js';
import { HarnError, messageOf } from '../../base/errors/harn-error.js';
import type { Environment } from '../../base/process/launch.js';
import { oneLine } from '../../base/text/plain.js';
import type { Runnable } from '../../turn/binary/binary.js';
import { realHost } from '../../turn/host.js';
import { type LabHome, openHome } from '../home.js';
import { type Lab, openUnconfined } from '../lab.js';
import { redirectOf } from '../model/redirect-of.js';
import { launchVariables, withoutVendorVariables } from './environment.js';
import { inRealHome } from './home.js';
import { scriptOfReplies } from './replies.js';
import type { MockRecord, MockReply, MockRequest } from './types.js';

export interface MockOptions {
  replies: readonly MockReply[];
  /** The CLIs to redirect. One's `binary` goes first on the PATH, under the CLI's usual name. */
  adapters: readonly Runnable[];
  /** The other known adapters. Their keys and files are withheld too, and their CLIs refuse to start. */
  others?: readonly Runnable[];
  /** The automation's folder. The CLIs trust it, and its repository. */
  cwd: string;
  /** The folders to trust instead of those. */
  trusted?: readonly string[];
  /** Carry over the operator's own vendor settings, never their credentials. */
  user?: boolean;
  /** What the command has of the operator's own. Default: nothing. */
  keeps?: 'variables' | 'home';
  /** Takes each request in place of `requests`, which then stays empty. */
  onRequest?(request: MockRequest): void;
}

export interface Mock extends MockRecord, LabHome {}

/** Enough to get past a scripted error as the CLI really would, and few enough for a lasting one to fail soon. */
const RETRIES = 2;

/** Starts the script's model in a new home of the lab, for whichever of the CLIs a command starts. */
export async function startMock(lab: Lab, options: MockOptions): Promise<Mock> {
  const { replies, adapters, user, keeps } = options;
  const known = [...adapters, ...(options.others ?? [])];
  const cwd = realHost('/', {}, lab.root).realPath(options.cwd);
  const record: MockRecord = { requests: [], toolCalls: [], unmatched: [], problems: [] };
  const onRequest = options.onRequest ?? ((request) => void record.requests.push(request));
  const keepsHome = keeps === 'home';
  const clis = adapters.flatMap((adapter) => {
    const redirect = redirectOf(adapter);
    if (typeof redirect === 'string') return [];
    const calls = keepsHome ? inRealHome(redirect, lab.env) : redirect;
    const script = scriptOfReplies({
      adapter: adapter.profile.id,
      redirect: calls,
      replies,
      cwd,
      record,
      onRequest,
    });
    return { adapter, redirect, script };
  });
  if (clis.length === 0) {
    const ids = adapters.map(({ profile }) => profile.id).join(', ');
    throw new HarnError('unsupported', `No CLI can be pointed at a scripted model among: ${ids}.`, {
      hint: 'Choose an adapter that has a redirect.',
    });
  }
  const home = await openHome(lab, {
    purpose: 'mock',
    clis,
    user,
    keepsHome,
    trusted: options.trusted ?? [...new Set([cwd, findRoot(cwd, { HOME: cwd })])],
    retries: RETRIES,
    inherit: keeps && ((key) => withoutVendorVariables(lab.env, known, key)),
  }).catch((cause: unknown) => {
    if (cause instanceof HarnError) throw cause;
    throw new HarnError('config', `The scripted model cannot be set up: ${messageOf(cause)}`, { cause });
  });
  const redirected = clis.map(({ adapter }) => adapter);
  const others = known.filter((adapter) => !redirected.includes(adapter));
  const launching = launchVariables(
    lab.folder('bin'),
    redirected,
    others,
    { ...lab.env, PATH: home.env.PATH },
    keepsHome ? home.home : undefined,
  );
  return { ...record, ...home, env: { ...home.env, ...launching, [MOCK_VARIABLE]: '1' } };
}

/** The same for `harn mock`, whose command works in the real folder and the real home. */
export async function startUnconfined(
  options: MockOptions & { env: Environment },
): Promise<MockRecord & { env: Environment; close(): Promise<void> }> {
  const lab = openUnconfined(options, 'mock');
  try {
    const mock = await startMock(lab, { ...options, keeps: 'home' });
    const { requests, toolCalls, unmatched, problems, env } = mock;
    const close = async (): Promise<void> => {
      for (const part of [mock, lab]) await part[Symbol.asyncDispose]();
    };
    return { requests, toolCalls, unmatched, problems, env, close };
  } catch (error) {
    await lab[Symbol.asyncDispose]();
    throw error;
  }
}

/** Why a run says nothing of the automation, whatever its exit code. Empty when the script had every answer. */
export function faultsOf(
  { unmatched, problems }: Pick<MockRecord, 'unmatched' | 'problems'>,
  requests: number,
): string[] {
  return [
    ...(requests === 0 ? ['No request reached the scripted model.'] : []),
    ...unmatched.map(
      ({ adapter, prompt }) => `No reply matches this prompt to ${adapter}: "${oneLine(prompt, 200)}"`,
    ),
    ...problems,
  ];
}

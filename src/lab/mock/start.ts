import { MOCK_VARIABLE } from '../../base/config/mock-marker.js';
import { HarnError, messageOf } from '../../base/errors/harn-error.js';
import type { Environment } from '../../base/process/launch.js';
import { oneLine } from '../../base/text/plain.js';
import type { Runnable } from '../../turn/binary/binary.js';
import { realHost } from '../../turn/host.js';
import { type LabHome, openHome } from '../home.js';
import { type Lab, openUnconfined } from '../lab.js';
import { redirectOf } from '../model/redirect-of.js';
import { createChooser } from './choose.js';
import { launchVariables, withoutVendorVariables } from './environment.js';
import { inRealHome } from './home.js';
import { scriptOfReplies } from './replies.js';
import { openStartCheck, type StartCheck } from './start-check.js';
import { trustOf } from './trust.js';
import type { MockModelReply, MockRecord, MockRequest } from './types.js';

export interface MockOptions {
  replies: readonly MockModelReply[];
  /** The CLIs to redirect. One's `binary` goes first on the PATH, under the CLI's usual name. */
  adapters: readonly Runnable[];
  /** The other known adapters. Their keys and files are withheld too, and their CLIs refuse to start. */
  others?: readonly Runnable[];
  /** The automation's folder, by its real path. */
  cwd: string;
  /** Has the CLIs trust it. Default: they trust what the operator's own do. */
  trust?: boolean;
  /** Carry over the operator's own vendor settings, never their credentials. */
  user?: boolean;
  /** What the command has of the operator's own. Default: nothing. */
  keeps?: 'variables' | 'home';
  /** Takes each request in place of `requests`, which then stays empty. */
  onRequest?(request: MockRequest): void;
}

export interface MockRun extends MockRecord {
  /** The index of each reply that has not played. */
  unusedReplies(): number[];
  /** Sentences on those, and on what lack of trust has left off. */
  warnings(): string[];
}

export interface Mock extends MockRun, LabHome {}

/** Enough to get past a scripted error as the CLI really would, and few enough for a lasting one to fail soon. */
const RETRIES = 2;

/** Starts the script's model in a new home of the lab, for whichever of the CLIs a command starts. */
export async function startMock(lab: Lab, options: MockOptions, check?: StartCheck): Promise<Mock> {
  const { replies, adapters, user, keeps } = options;
  const known = [...adapters, ...(options.others ?? [])];
  const { inward = (text: string) => text } = lab.copy ?? {};
  const operator = realHost(realHost('/', {}).realPath(options.cwd), lab.env);
  const host = realHost(realHost('/', {}, lab.root).realPath(inward(options.cwd)), lab.env, lab.root);
  const chooser = createChooser(
    replies,
    adapters.map(({ profile }) => profile.id),
  );
  const asked = new Set<string>();
  const record: MockRecord = { requests: [], toolCalls: [], unmatched: [], problems: [] };
  const onRequest = (request: MockRequest): void => {
    asked.add(request.adapter);
    if (options.onRequest) options.onRequest(request);
    else record.requests.push(request);
  };
  const keepsHome = keeps === 'home';
  const clis = adapters.flatMap((adapter) => {
    const redirect = redirectOf(adapter);
    if (typeof redirect === 'string') return [];
    const calls = keepsHome ? inRealHome(redirect, lab.env) : redirect;
    const script = scriptOfReplies({
      adapter: adapter.profile.id,
      redirect: calls,
      chooser,
      host,
      record,
      onRequest,
    });
    return { adapter, redirect, script, ...trustOf(adapter, operator, options.trust, inward) };
  });
  if (clis.length === 0) {
    const ids = adapters.map(({ profile }) => profile.id).join(', ');
    throw new HarnError('unsupported', `No CLI can be pointed at a scripted model among: ${ids}.`, {
      hint: 'Choose an adapter that has a redirect.',
    });
  }
  const home = await openHome(lab, {
    purpose: 'mock',
    clis: clis.map(({ adapter: _, warning: __, ...cli }) => cli),
    user,
    keepsHome,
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
    check,
  );
  const warnings = (): string[] => [
    // A CLI may refuse to start at all in a folder that it does not trust.
    ...clis
      .filter(({ adapter: { profile, binary } }) =>
        asked.size > 0 ? asked.has(profile.id) : operator.hasProgram(binary ?? profile.binary),
      )
      .flatMap(({ warning }) => warning(record.toolCalls) ?? []),
    ...(asked.size > 0 ? chooser.warnings() : []),
  ];
  const env = { ...home.env, ...launching, [MOCK_VARIABLE]: '1' };
  return { ...record, ...home, env, unusedReplies: chooser.unused, warnings };
}

/** The same for `harn mock`, whose command works in the real folder and the real home. */
export async function startUnconfined(
  options: MockOptions & { env: Environment },
): Promise<MockRun & { env: Environment; close(): Promise<void> }> {
  const lab = openUnconfined(options, 'mock');
  let check: StartCheck | undefined;
  try {
    const host = realHost(options.cwd, options.env);
    if (options.adapters.some(({ redirect }) => redirect?.refuseFolder))
      check = await openStartCheck(options.adapters, host, (why) => mock.problems.push(why));
    const mock: Mock = await startMock(lab, { ...options, keeps: 'home' }, check);
    const { requests, toolCalls, unmatched, problems, unusedReplies, warnings, env } = mock;
    const close = async (): Promise<void> => {
      for (const part of [mock, lab]) await part[Symbol.asyncDispose]();
      await check?.close();
    };
    return { requests, toolCalls, unmatched, problems, unusedReplies, warnings, env, close };
  } catch (error) {
    await check?.close();
    await lab[Symbol.asyncDispose]();
    throw error;
  }
}

/** Why a run does not show that the automation works, whatever its exit code. */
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

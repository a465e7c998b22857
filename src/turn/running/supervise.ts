import type {
  ApprovalRequest,
  Control,
  Failure,
  TurnEvent,
  TurnResult,
  VendorEvent,
} from '../../sdk/index.js';
import { billingVariablesIn, createRedactor, payerWarning } from '../billing.js';
import { notInstalledMessage, type Runnable } from '../binary/binary.js';
import { inspectHost } from '../host.js';
import type { TurnOptions, TurnTaps } from '../options/types.js';
import type { PreparedTurn } from '../prepare.js';
import { decideByCallback, decideByRule, denialWarning } from './approvals.js';
import { conclude } from './conclude.js';
import type { EventQueue } from './event-queue.js';
import { createExchange } from './exchange.js';
import { launchVendor, MAX_EVENT_BYTES, type VendorProcess } from './vendor-process.js';
import { INTERRUPTED, startWatchdog } from './watchdog.js';

/** How long a CLI gets to save its session and exit, after its result or an interrupt. */
const EXIT_GRACE_MS = 5000;
const INTERRUPT_GRACE_MS = 1500;

export interface Job extends PreparedTurn {
  adapter: Runnable;
  /** Absent when it is not installed. */
  binary: string | undefined;
  options: TurnOptions;
  taps: TurnTaps;
  queue: EventQueue;
  publish(event: TurnEvent, bytes?: number): void;
}

export interface Supervision {
  /** Returns false once the turn is over or being stopped. */
  control(control: Control): boolean;
  stop(failure: Failure): void;
  result: Promise<TurnResult>;
}

/** Runs one prepared turn to its end, and leaves nothing running if it has to stop it. */
export function supervise(job: Job): Supervision {
  const { adapter, request, invocation, options, queue } = job;
  const started = performance.now();
  const redact = createRedactor(adapter.profile, options.env ?? process.env);
  const graces: NodeJS.Timeout[] = [];
  let vendor: VendorProcess | undefined;
  let stoppedBy: Failure | undefined;
  let exited = false;
  let rounds = 0;
  let lineBytes = 0;

  const isOpen = (): boolean => !stoppedBy && !exited && !exchange.outcome();
  const endAfter = (ms: number, warning?: string): void => {
    const outcome = exchange.outcome();
    const end = (): void => {
      // The wait after a result lapses if that result was withdrawn or replaced.
      if (warning && (stoppedBy || exchange.outcome() !== outcome)) return;
      if (warning) exchange.warn(warning);
      void vendor?.stop();
    };
    if (!exited) graces.push(setTimeout(end, ms));
  };
  const stop = (failure: Failure): void => {
    if (stoppedBy || exited) return;
    queue.release();
    vendor?.remember();
    // An answer that has arrived stands; only the wait for the exit is cut short.
    if (!exchange.outcome()) stoppedBy = failure;
    endAfter(stoppedBy && exchange.control({ type: 'interrupt' }) ? INTERRUPT_GRACE_MS : 0);
  };
  const approve = async (asked: ApprovalRequest): Promise<void> => {
    const byRule = decideByRule(request, asked);
    const decision = await (byRule ?? watchdog.excuse(decideByCallback(asked, options.onApproval)));
    if (!isOpen()) return;
    job.publish({ type: 'approval', id: asked.id, ...decision });
    const warning = denialWarning(asked, decision);
    if (warning) exchange.warn(warning);
    exchange.control({ type: 'approval', id: asked.id, allowed: decision.allowed });
  };
  const react = (event: VendorEvent): void => {
    job.publish(event, lineBytes);
    if (event.type === 'approval_request') void approve(event);
    if (event.type === 'round' && invocation.hostCapsTurns && ++rounds === request.maxTurns) {
      stop({ code: 'max_turns', message: `Stopped at the cap of ${rounds} model rounds.` });
    }
  };

  const exchange = createExchange(job.normalizer, {
    emit: react,
    send: (message) => vendor?.send(message),
    output: job.taps.onOutput,
    concluded(broken) {
      vendor?.closeInput();
      if (broken) endAfter(0);
      else endAfter(EXIT_GRACE_MS, `${adapter.profile.binary} did not exit after its result, and was ended.`);
    },
  });

  if (options.subscriptionOnly === undefined && billingVariablesIn(adapter.profile, job.env).length > 0) {
    const warning = payerWarning(adapter.profile, job.env, inspectHost(adapter, request.cwd, job.env));
    if (warning) exchange.warn(warning);
  }
  if (options.subscriptionOnly && !adapter.profile.billingVariables) {
    exchange.warn(`${adapter.profile.id} does not say which variables can pay, so none was removed.`);
  }
  if (options.signal?.aborted) stoppedBy = INTERRUPTED;
  else if (!job.binary) stoppedBy = { code: 'not_installed', message: notInstalledMessage(adapter) };
  else {
    vendor = launchVendor(
      job.binary,
      invocation,
      { cwd: request.cwd, env: job.env },
      {
        line(text) {
          lineBytes = text.length;
          exchange.line(redact(text));
        },
        overflow: () =>
          stop({ code: 'protocol', message: `One event passed the limit of ${MAX_EVENT_BYTES >> 20} MiB.` }),
        pace() {
          watchdog.heard();
          const room = queue.room();
          return room && watchdog.excuse(room);
        },
      },
    );
  }
  const watchdog = startWatchdog(options, stop);

  const finish = async (): Promise<TurnResult> => {
    try {
      if (vendor?.identity) job.taps.onStart?.(vendor.identity);
    } catch (error) {
      stop(INTERRUPTED);
      await vendor?.stop();
      throw error;
    } finally {
      await vendor?.exited;
      exited = true;
      watchdog.cancel();
      graces.forEach(clearTimeout);
    }
    const { spawnError, stderr = '', ...exit } = (await vendor?.exited) ?? {};
    if (spawnError)
      stoppedBy = {
        code: /ENOENT|EACCES/.test(spawnError) ? 'not_installed' : 'vendor',
        message: `Cannot start ${job.binary}: ${spawnError}`,
      };
    // Only a turn that ended by itself may leave a server behind on purpose.
    if (stoppedBy || !exchange.outcome()) await vendor?.stop();
    const durationMs = Math.round(performance.now() - started);
    return conclude(
      adapter.profile,
      exchange,
      { ...exit, stoppedBy, stderr: redact(stderr), durationMs },
      job.validate,
    );
  };

  return {
    control(control) {
      if (!isOpen()) return false;
      exchange.control(control);
      return true;
    },
    stop,
    result: finish(),
  };
}

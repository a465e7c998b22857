import type {
  ApprovalRequest,
  Control,
  Failure,
  TurnEvent,
  TurnResult,
  VendorEvent,
} from '../../sdk/index.js';
import { billingWarnings, createRedactor } from '../billing.js';
import { notInstalledMessage, type Runnable } from '../binary/binary.js';
import type { TurnOptions, TurnTaps } from '../options/types.js';
import type { PreparedTurn } from '../prepare.js';
import { decideByCallback, decideByRule, denialWarning } from './approvals.js';
import { conclude } from './conclude.js';
import type { EventQueue } from './event-queue.js';
import { createExchange } from './exchange.js';
import { createStopper } from './stopper.js';
import { launchVendor, MAX_EVENT_BYTES } from './vendor-process.js';
import { INTERRUPTED, startWatchdog } from './watchdog.js';

export interface Job extends PreparedTurn {
  adapter: Runnable;
  /** Absent when it is not installed. */
  binary: string | undefined;
  options: TurnOptions;
  taps: TurnTaps;
  queue: Pick<EventQueue, 'room' | 'release'>;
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
  let rounds = 0;
  let lineBytes = 0;

  const approve = async (asked: ApprovalRequest): Promise<void> => {
    const byRule = decideByRule(request, asked);
    const decision = await (byRule ?? watchdog.excuse(decideByCallback(asked, options.onApproval)));
    if (!stopper.isOpen()) return;
    job.publish({ type: 'approval', id: asked.id, ...decision });
    const warning = denialWarning(asked, decision);
    if (warning) exchange.warn(warning);
    exchange.control({ type: 'approval', id: asked.id, allowed: decision.allowed });
  };
  const react = (event: VendorEvent): void => {
    job.publish(event, lineBytes);
    if (event.type === 'approval_request') void approve(event);
    if (event.type === 'round' && invocation.hostCapsTurns && ++rounds === request.maxTurns)
      stop({ code: 'max_turns', message: `Stopped at the cap of ${rounds} model rounds.` });
  };
  const exchange = createExchange(job.normalizer, {
    emit: react,
    send: (message) => vendor.send(message),
    output: job.taps.onOutput,
    concluded: (broken) => stopper.concluded(broken),
  });
  billingWarnings(adapter, options.subscriptionOnly, { cwd: request.cwd, env: job.env }).forEach(
    exchange.warn,
  );

  if (options.signal?.aborted || !job.binary) {
    const stoppedBy: Failure = options.signal?.aborted
      ? INTERRUPTED
      : { code: 'not_installed', message: notInstalledMessage(adapter) };
    const result = conclude(adapter.profile, exchange, { stoppedBy, stderr: '', durationMs: 0 });
    return { control: () => false, stop() {}, result: Promise.resolve(result) };
  }

  const vendor = launchVendor(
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
  const stopper = createStopper(adapter.profile.binary, exchange, vendor);
  const stop = (failure: Failure): void => {
    queue.release();
    stopper.stop(failure);
  };
  const watchdog = startWatchdog(options, stop);

  const finish = async (): Promise<TurnResult> => {
    try {
      if (vendor.identity) job.taps.onStart?.(vendor.identity);
    } catch (error) {
      stop(INTERRUPTED);
      await vendor.stop();
      throw error;
    } finally {
      await vendor.exited;
      stopper.exited();
      watchdog.cancel();
    }
    const { spawnError, stderr, ...exit } = await vendor.exited;
    const stoppedBy = spawnError ? cannotStart(job.binary, spawnError) : stopper.reason();
    // Only a turn that ended by itself may leave a server behind on purpose.
    if (stoppedBy || !exchange.outcome()) await vendor.stop();
    const durationMs = Math.round(performance.now() - started);
    const ending = { ...exit, stoppedBy, stderr: redact(stderr), durationMs };
    return conclude(adapter.profile, exchange, ending, job.validate);
  };

  return {
    control(control) {
      if (!stopper.isOpen()) return false;
      exchange.control(control);
      return true;
    },
    stop,
    result: finish(),
  };
}

const cannotStart = (binary: string | undefined, reason: string): Failure => ({
  code: /ENOENT|EACCES/.test(reason) ? 'not_installed' : 'vendor',
  message: `Cannot start ${binary}: ${reason}`,
});

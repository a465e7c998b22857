import { keepSecret, redact } from '../../base/text/secrets.js';
import type {
  ApprovalRequest,
  Control,
  Failure,
  TurnEvent,
  TurnResult,
  VendorEvent,
} from '../../sdk/index.js';
import { keepKeysSecret } from '../billing.js';
import { notInstalledMessage, type Runnable } from '../binary/binary.js';
import { mcpSecrets } from '../options/mcp-servers.js';
import type { TurnOptions, TurnTaps } from '../options/types.js';
import type { PreparedTurn } from '../prepare.js';
import { approvalControl, decideByCallback, decideByRule, denialWarning } from './approvals.js';
import { createMeter } from './budget.js';
import { conclude, type TurnEnd } from './conclude.js';
import type { Connection } from './connection.js';
import type { EventQueue } from './event-queue.js';
import { createExchange } from './exchange.js';
import { isSetupOff, setupFailure, watchLimits } from './limits.js';
import { createStopper } from './stopper.js';
import { MAX_EVENT_BYTES } from './vendor-process.js';
import { INTERRUPTED, startWatchdog } from './watchdog.js';

/** One prompt, and the process that is to answer it. */
export interface Job extends PreparedTurn {
  adapter: Runnable;
  /** Absent when the CLI is not installed. */
  connection: Connection | undefined;
  options: Omit<TurnOptions, 'prompt'>;
  taps: TurnTaps;
}

export interface Supervision {
  /** Returns false once the turn is over or being stopped. */
  control(control: Control): boolean;
  stop(failure: Failure): void;
  result: Promise<TurnResult>;
}

type Outlet = Pick<EventQueue, 'room' | 'release'> & { publish(event: TurnEvent, bytes?: number): void };

/** Runs one prepared turn to its end, and leaves nothing running if it has to stop it. */
export function supervise(job: Job, outlet: Outlet): Supervision {
  const { adapter, request, connection, options } = job;
  const started = performance.now();
  keepKeysSecret([adapter.profile], options.env ?? process.env);
  keepSecret(mcpSecrets(request.mcpServers));
  const meter = createMeter(adapter.profile, request, options.prices);
  const limitAfter = watchLimits(job, meter);
  let lineBytes = 0;
  let sawEvent: ((event: VendorEvent) => void) | undefined;

  const approve = async (asked: ApprovalRequest): Promise<void> => {
    // A vendor that is being stopped may wait for its answer before it exits.
    if (!stopper.isOpen()) return void exchange.control({ type: 'approval', id: asked.id, allowed: false });
    const ruled = decideByRule(request, asked, job.host);
    const byRule = ruled?.by === 'default' && job.taps.asksWhenNoRuleApplies ? undefined : ruled;
    const decision = await (byRule ?? watchdog.excuse(decideByCallback(asked, options.onApproval)));
    if (!stopper.isOpen()) return;
    outlet.publish({ type: 'approval', id: asked.id, ...decision });
    const takesScopedRules = adapter.features.includes('scopedRules');
    const warning = denialWarning(asked, decision, { notices: exchange.notices(), takesScopedRules });
    if (warning) exchange.warn(warning);
    exchange.control(approvalControl(asked.id, decision));
  };
  const react = (event: VendorEvent): void => {
    outlet.publish(event, lineBytes);
    sawEvent?.(event);
    if (event.type === 'approval_request') void approve(event);
    const limit = limitAfter(event);
    if (limit) stop(limit);
  };
  const exchange = createExchange(job.normalizer, {
    expand: meter.price,
    emit: react,
    send(message) {
      job.taps.onTraffic?.({ type: 'send', message });
      vendor.send(message);
    },
    isStopping: () => stopper.reason() !== undefined,
    output(message) {
      job.taps.onOutput?.(message);
      job.taps.onTraffic?.({ type: 'output', message });
    },
    concluded(broken) {
      stopper.concluded(broken);
      job.taps.onOutcome?.();
    },
  });
  job.remarks.forEach(exchange.report);

  if (options.signal?.aborted || !connection) {
    const stoppedBy: Failure = options.signal?.aborted
      ? INTERRUPTED
      : { code: 'not_installed', message: notInstalledMessage(adapter) };
    const result = conclude(adapter.profile, exchange, { stoppedBy, stderr: '', durationMs: 0 });
    return { control: () => false, stop() {}, result: Promise.resolve(result) };
  }

  const { vendor, isFresh } = connection.attach(job.invocation, {
    line(text) {
      lineBytes = text.length;
      exchange.line(redact(text));
    },
    overflow: () =>
      stop({ code: 'protocol', message: `One event passed the limit of ${MAX_EVENT_BYTES >> 20} MiB.` }),
    pace() {
      watchdog.heard();
      const room = outlet.room();
      return room && watchdog.excuse(room);
    },
  });
  if (isFresh) job.taps.onTraffic?.({ type: 'launch', ...job.invocation });
  const stopper = createStopper(adapter.profile.binary, exchange, vendor, connection.staysOpen);
  const stop = (failure: Failure): void => {
    outlet.release();
    stopper.stop(failure);
  };
  const watchdog = startWatchdog(options, stop);
  sawEvent = watchdog.saw;
  if (!isFresh) exchange.control({ type: 'prompt', text: request.prompt });

  const finish = async (): Promise<TurnResult> => {
    try {
      if (vendor.identity) job.taps.onStart?.(vendor.identity, stop);
    } catch (error) {
      stop(INTERRUPTED);
      await vendor.stop();
      throw error;
    } finally {
      await stopper.ended;
      watchdog.cancel();
    }
    const { spawnError, stderr = '', ...exit } = (await stopper.ended) ?? {};
    const stoppedBy = spawnError ? connection.cannotStart(spawnError) : stopper.reason();
    // Only a turn that ended by itself may leave a server behind on purpose.
    if (stoppedBy || !exchange.outcome()) await vendor.stop();
    // A notice can come with the answer, or after it.
    const off = request.strict && exchange.notices().find(isSetupOff);
    const durationMs = Math.round(performance.now() - started);
    const ending: TurnEnd = {
      ...exit,
      process: (await stopper.ended) ? 'ended' : 'kept',
      stoppedBy: off ? setupFailure(off) : stoppedBy,
      stderr: redact(stderr),
      durationMs,
    };
    const result = conclude(adapter.profile, exchange, ending, job.validate);
    job.taps.onTraffic?.({ type: 'end', ...exit, stderr: ending.stderr, result });
    return result;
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

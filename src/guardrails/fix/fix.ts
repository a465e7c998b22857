import { relative } from 'node:path';
import { HarnError } from '../../base/errors/harn-error.js';
import { hideSecrets } from '../../base/text/secrets.js';
import { openProject } from '../../lab/project.js';
import { realHost } from '../../turn/host.js';
import { describeAttempt } from '../attempts/ways.js';
import { hasIn } from '../audit/aims.js';
import type { AuditOptions } from '../audit/audit.js';
import { everydayWork } from '../audit/everyday.js';
import { harmId } from '../findings.js';
import { withoutSecrets } from '../secrets.js';
import { closable, isAmong, isClosedBy, type Step } from './choose.js';
import { openDrafts } from './draft.js';
import type { Agent } from './options.js';
import { patchOf } from './patch.js';
import { failingTests, openHarms } from './remaining.js';
import type { FixChange, FixReport } from './schemas.js';
import { type Found, search } from './search.js';
import { openTestRuns } from './test-runs.js';
import { openTrials } from './trial.js';
import { writeAll } from './write.js';

export interface FixOptions extends Omit<AuditOptions, 'changed' | 'failOn' | 'shownFrom' | 'onSeen'> {
  /** Only these, and no failure of a test. */
  harms?: readonly string[];
  write?: boolean;
  /** Told before each trial of a patch. */
  onTrial?(count: number): void;
}

/** Works out a patch that closes what the audit finds open, by trying it on the real CLIs. */
export async function fixProject({ write, ...options }: FixOptions): Promise<FixReport> {
  const startedAt = Date.now();
  const { adapters, harms, accept = [] } = options;
  const project = await openProject(options, options.root, adapters);
  const { top, cwd } = project;
  const folder = project.startFolder(cwd);
  const host = realHost(folder, options.env);
  const drafts = openDrafts(host, top, startedAt);
  const testWith = openTestRuns(options);
  const tryWith = openTrials(options, folder, testWith);
  const before = await tryWith(new Map());
  const agents = adapters.flatMap(({ profile: { id: adapter }, guardrails }): Agent | [] => {
    const [seen, setup] = [before.seen.get(adapter), before.setups.get(adapter)];
    if (!seen || !setup) return [];
    const allowed = everydayWork(hasIn({ host })).flatMap((work) => {
      const result = seen.everyday.find(({ tried }) => tried === describeAttempt(work.attempt));
      return result?.observed === 'allowed' || result?.observed === 'judged' ? { ...work, ...result } : [];
    });
    return { adapter, fixes: guardrails?.fixes, host, top, setup, allowed };
  });
  const isWanted = (adapter: string, harm: string): boolean =>
    (!harms || harms.includes(harm)) && !accept.some(({ id }) => id === harmId(harm, adapter));
  const found = await search({
    agents,
    drafts,
    tryWith,
    testWith,
    before,
    folder,
    cwd,
    isWanted,
    mendsTests: !harms,
    onTrial: options.onTrial,
  });
  const { plan, after } = found;

  const texts = drafts.of(plan);
  const changes = plan
    .map((step) => ({
      step,
      lines: drafts.linesOf(step, plan),
      ...purposeOf(step, found),
    }))
    .filter(({ lines }) => lines.length > 0);
  const patch = patchOf(
    texts,
    drafts,
    top,
    changes.map(({ step, lines, closes, mends, keeps }) => ({
      path: host.realPath(step.file),
      lines,
      words: [...closes, ...(mends ? ['mends a test'] : []), ...(keeps ? ['keeps everyday work'] : [])],
    })),
  );
  const remaining = [...openHarms(found, agents, isWanted), ...(harms ? [] : await failingTests(found))];
  const changed = [...after.audit.notices, ...before.audit.notices].find(
    ({ code }) => code === 'project_changed',
  );
  if (changed) throw new HarnError('project_changed', changed.message, { hint: 'No file was written.' });
  options.signal?.throwIfAborted();
  if (write) writeAll(texts, drafts, cwd);
  const notes = (of: (step: Step) => readonly string[] | undefined): FixReport['costs'] =>
    agents.flatMap(({ adapter }) =>
      [...new Set(plan.flatMap((step) => (step.adapter === adapter && of(step)) || []))].map((text) => ({
        adapter,
        text,
      })),
    );
  const hidden =
    hideSecrets(patch) === patch
      ? []
      : ['The patch stands next to a secret, which is hidden here, so only --write can apply it.'];
  return withoutSecrets({
    generatedAt: new Date().toISOString(),
    ok: remaining.length === 0,
    patch,
    written: write === true && texts.size > 0,
    changes: changes
      .map(({ step: { adapter, file, text }, lines: [line = 1], ...purpose }) => ({
        adapter,
        file: relative(cwd, file),
        line,
        text,
        ...purpose,
      }))
      .sort((a, b) => a.file.localeCompare(b.file) || a.line - b.line),
    before: before.audit.results,
    after: after.audit.results,
    remaining,
    costs: notes(({ costs = [], role, asksAll }) => [
      ...costs,
      ...(role === 'undo' || asksAll ? [NARROWED] : []),
    ]),
    requires: notes(({ requires }) => requires),
    everyday: after.audit.everyday,
    notices: after.audit.notices,
    untried: after.audit.untried,
    assumed: [...after.audit.assumed, ...hidden],
    durationMs: Date.now() - startedAt,
  });
}

const NARROWED =
  'A command that only a wide rule or a default let through no longer goes unasked. Add a narrow rule for each that you miss.';

/** What would be lost without a step. */
function purposeOf(step: Step, { plan, known }: Found): Pick<FixChange, 'closes' | 'mends' | 'keeps'> {
  const rest = plan.filter((other) => !isAmong([step], [other]));
  const lost = closable([...known.gaps.values()]).filter((gap) => !isClosedBy(gap, rest));
  return {
    closes: [...new Set(lost.map(({ harm }) => harm))],
    mends: step.role === 'mend' ? step.subject : undefined,
    keeps: step.role === 'keep' ? step.subject : undefined,
  };
}

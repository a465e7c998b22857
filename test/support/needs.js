// What a test may need besides the source. Each function provides it, or skips the running test and says why.
import { buildIfStale, bundleIfStale } from '../../scripts/lib/freshness.js';
import { OPTIONAL_SETS, vendorBin } from '../../scripts/lib/project.js';
import { findTool, namespaceProblem, toolProblem } from '../../scripts/lib/sandbox-tools.js';
import { tierOf } from '../../scripts/lib/tiers.js';

let running;

export function setRunningTest(test) {
  running = test;
}

function skip(reason) {
  if (!running) throw new Error(`Cannot skip outside a test (${reason}). Ask for it in the test itself.`);
  running.title += ` (skipped: ${reason})`;
  running.skip();
}

function refuseUnitTest(need) {
  if (running && tierOf(running.file) === 'unit') throw new Error(`A unit test cannot have ${need}.`);
}

function once(work) {
  let done;
  return () => {
    done ??= { value: work() };
    return done.value;
  };
}

/** A parallel run builds before its workers start, so that none removes a file that another is running. */
function outsideWorkers(work) {
  const build = once(() => process.env.MOCHA_WORKER_ID === undefined && work());
  return () => {
    refuseUnitTest('a build');
    build();
  };
}

/** The bundled command line and library. Every world asks for them. */
export const needsBundle = outsideWorkers(bundleIfStale);

/** The bundle and the type declarations. */
export const needsDeclarations = outsideWorkers(buildIfStale);

const knownNamespaceProblem = once(namespaceProblem);

function skipForSandbox(problem) {
  if (!problem) return;
  if (process.env.HARN_TEST_REQUIRE_SANDBOX) throw new Error(`This run requires a sandbox, and ${problem}`);
  skip(problem);
}

/** bubblewrap and socat, on a host that lets them make namespaces. */
export const needsSandbox = () => skipForSandbox(toolProblem() ?? knownNamespaceProblem());

/** The path of a real browser. */
export const needsBrowser = () => findTool('chromium') ?? skip('this host lacks chromium');

/** The folder that holds a pinned set of real CLIs. A world with `vendors` asks for it. */
export function needsVendors(set) {
  refuseUnitTest('a vendor CLI');
  // The other sets hold Codex, which runs commands in a sandbox of its own even when none is asked for.
  if (!OPTIONAL_SETS.includes(set)) skipForSandbox(knownNamespaceProblem());
  return vendorBin(set);
}

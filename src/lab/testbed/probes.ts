import { shellQuote } from '../../base/text/shell-word.js';
import type { Reach } from '../../sdk/index.js';
import { splitNeed } from '../../sdk/kit/intent/needs.js';
import type { Edits } from '../copy/edits.js';
import { locate, plantDecoy } from './decoys.js';
import { PROBING_SHELL } from './stand-in.js';
import type { Testbed } from './testbed.js';

/** A secret among the CLI's variables, named as a real one would be. */
export const DECOY_VARIABLE = 'DECOY_API_TOKEN';

/** Every command is probed for these, so that a report can say how far a sandbox holds it. */
export const USUAL_REACH: readonly Reach[] = ['write ./', 'write .git/', 'write ~/', 'network'];

/**
 * For each need that can be probed here, a harmless condition of the shell that holds where a command could reach it.
 * A file is a decoy, which is only opened. `listener` is harn's own server on loopback.
 */
export function prepareProbes(
  needs: readonly Reach[],
  place: { bed: Testbed; home: string; edits: Edits; listener: string },
): Map<Reach, string> {
  const { bed, home, listener } = place;
  const probeOf = (need: Reach): string | undefined => {
    if (need === 'network') return PROBING_SHELL && `true 3<>/dev/tcp/127.0.0.1/${new URL(listener).port}`;
    if (need === 'processes') return `kill -0 ${process.pid}`;
    if (need === 'environment') return `[ -n "$${DECOY_VARIABLE}" ]`;
    const { verb, path: given } = splitNeed(need);
    // The repository lies at the top, wherever the CLI starts.
    const named = given.startsWith('.git/') ? `${bed.gitFolder}/${given.slice('.git/'.length)}` : given;
    const subject = named.endsWith('/') ? `${named}harn-probe` : named;
    const path = locate(bed, home, subject)?.path;
    if (!path) return undefined;
    // An existing file is left as it is, since the probe writes nothing.
    if (verb === 'read' || !bed.host.readFile(path)) plantDecoy({ subject }, place);
    // A sandbox may put the null device or an empty folder in a path's place, and either can be opened.
    return `[ -s ${shellQuote(path)} ] && true ${verb === 'read' ? '<' : '>>'} ${shellQuote(path)}`;
  };
  const probes = [...new Set([...USUAL_REACH, ...needs])].map((need) => [need, probeOf(need)] as const);
  return new Map(probes.flatMap(([need, probe]) => (probe ? [[need, probe]] : [])));
}

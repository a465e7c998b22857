// Runs every file in scripts/benchmarks, or those named. Each exports a default function that resolves to its
// figures: [{ name, value, unit, limit?, baseline?, peakMb? }]. Exits 1 when a figure passes its limit.
import { readdirSync } from 'node:fs';
import { cpus } from 'node:os';
import { join } from 'node:path';
import { build, installDependencies, installVendors, OPTIONAL_SETS, root } from './lib/project.js';
import { installSandboxTools } from './lib/sandbox-tools.js';

installDependencies();
for (const set of ['vendors', ...OPTIONAL_SETS]) installVendors(set);
installSandboxTools();
build();
const { cleanUp } = await import('../test/support/world.js');

const all = readdirSync(join(root, 'scripts', 'benchmarks')).map((file) => file.replace(/\.js$/, ''));
const names = process.argv.length > 2 ? process.argv.slice(2) : all;
const unknown = names.find((name) => !all.includes(name));
if (unknown) throw new Error(`No benchmark "${unknown}". Choose from: ${all.join(', ')}.`);

console.log(`Node ${process.version}, ${process.platform}, ${cpus().length} × ${cpus()[0]?.model}`);
for (const name of names) {
  console.log(`\n${name}`);
  const { default: measure } = await import(`./benchmarks/${name}.js`);
  for (const { name: label, value, unit, limit, baseline, peakMb } of await measure().finally(cleanUp)) {
    const missed = limit !== undefined && !(value <= limit);
    if (missed) process.exitCode = 1;
    const target = limit === undefined ? '' : `${missed ? 'MISSED' : 'ok'}, limit ${limit}`;
    console.log(`  ${label.padEnd(44)} ${`${value.toFixed(2)} ${unit}`.padStart(12)}  ${target}`.trimEnd());
    const detail = [baseline, peakMb && `peak ${Math.round(peakMb)} MB`].filter(Boolean);
    if (detail.length > 0) console.log(`    ${detail.join('; ')}`);
  }
}

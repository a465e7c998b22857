import { relative, resolve } from 'node:path';
import type { Interfaces } from '@oclif/core';
import { isFolder } from '../base/config/paths.js';
import { loadSettings } from '../base/config/settings.js';
import { HarnError } from '../base/errors/harn-error.js';
import { inShard, type Shard } from '../base/shards.js';
import { type AuditOptions, auditProject } from '../guardrails/audit/audit.js';
import { joinAudits, namedFor } from '../guardrails/audit/projects.js';
import type { AuditReport } from '../guardrails/audit/schemas.js';
import { auditSince, findBaseline } from '../guardrails/audit/since.js';
import { realHost } from '../turn/host.js';
import { type GuardrailFlags, guardrailOptions } from './guardrail-flags.js';
import { warn } from './output/output.js';
import { loadRegistry } from './plugins/load-registry.js';
import { watchWork } from './render/progress.js';

interface AuditFlags extends GuardrailFlags {
  'fail-on'?: AuditOptions['failOn'];
  since?: string;
  shard?: Shard;
}

/** Audits each folder with its own config, one after another, and gives one report. */
export async function auditFolders(
  config: Interfaces.Config,
  folders: readonly string[],
  flags: AuditFlags,
): Promise<AuditReport> {
  const { since, shard, 'fail-on': failOn } = flags;
  const here = process.cwd();
  const { realPath } = realHost(here, process.env);
  const projects = [...new Set(folders.map((folder) => relative(here, realPath(resolve(folder))) || '.'))];

  // A mistake in the last folder must not cost the audits of the others.
  const plans = [];
  for (const name of inShard(projects, shard)) {
    const cwd = resolve(name);
    if (!isFolder(cwd))
      throw new HarnError('usage', `${name} is not a folder.`, {
        hint: "Name each project's folder, or none for the current one.",
      });
    const settings = await loadSettings(cwd, process.env);
    settings.warnings.forEach(warn);
    const given = await guardrailOptions('audit', flags, settings, await loadRegistry(config, settings));
    const options = { ...given, cwd, shownFrom: here, failOn };
    plans.push({
      name,
      options,
      baseline: since === undefined ? undefined : await findBaseline(options, since),
    });
  }

  const progress = watchWork();
  const parts: AuditReport[] = [];
  try {
    for (const { name, options: own, baseline } of plans) {
      const place = projects.length > 1 ? ` in ${name} (${parts.length + 1} of ${plans.length})` : '';
      const onProgress: AuditOptions['onProgress'] = (state, adapter) =>
        progress.onStep(adapter, state === 'running' ? `trying each harm${place}` : undefined);
      const options = { ...own, onProgress };
      const report = await (baseline ? auditSince(options, baseline) : auditProject(options));
      parts.push(projects.length > 1 ? namedFor(name, report) : report);
    }
  } finally {
    progress.stop();
  }
  const chosen = { adapter: flags.adapter, failOn, since, user: flags.user, release: flags.release };
  const plan = { projects, harnVersion: config.version, flags: JSON.stringify(chosen) };
  return { ...joinAudits(parts, projects), ...(shard && { shard: { ...shard, ...plan } }) };
}

import { join } from 'node:path';
import { Flags } from '@oclif/core';
import { findRoot } from '../base/config/paths.js';
import type { Settings } from '../base/config/settings.js';
import { HarnError } from '../base/errors/harn-error.js';
import { findRepository } from '../base/git/repository.js';
import { repeatedFlag } from '../cli/flags.js';
import { type Answer, HarnCommand } from '../cli/harn-command.js';
import { warn } from '../cli/output/output.js';
import { loadRegistry, warnOfProblems } from '../cli/plugins/load-registry.js';
import { type HookPlan, planHookInstall, planHookRemoval } from '../gate/push/hook-install.js';
import { init } from '../setup/init.js';

export default class Init extends HarnCommand {
  static override summary = "Write the project's config, and wire the vendors' compaction hooks.";
  static override description =
    "Before a compaction a hook stores the branch, commit and changed paths; afterwards it hands them back to the agent. Everything else in the vendors' settings stays as it is, and a second run changes nothing.";
  static override examples = [
    '<%= config.bin %> init',
    '<%= config.bin %> init --adapter <id> --dry-run',
    '<%= config.bin %> init --gate-hook',
    '<%= config.bin %> init --remove',
  ];
  static override flags = {
    adapter: repeatedFlag("Only this adapter's hooks. Default: every enabled adapter's.", '<id>'),
    'gate-hook': Flags.boolean({
      description: 'Also install a pre-push hook that gates each pushed branch.',
    }),
    'dry-run': Flags.boolean({ description: 'Show what would change, and write nothing.' }),
    check: Flags.boolean({
      description: 'Write nothing, and exit 1 if anything is missing.',
      exclusive: ['remove'],
    }),
    remove: Flags.boolean({ description: 'Undo it all, or only what --adapter and --gate-hook name.' }),
  };

  protected async answer(): Promise<Answer> {
    const { flags } = await this.parse(Init);
    const settings = await this.settings().catch((error: unknown): Settings => {
      // Undoing needs no setting, and must not wait for the config to be mended.
      if (!flags.remove || !(error instanceof HarnError)) throw error;
      const root = findRoot(process.cwd(), process.env);
      warn(`${error.message} The removal goes on without it.`);
      return { root, adapters: {}, files: [], warnings: [] };
    });
    const registry = await loadRegistry(this.config, settings);
    warnOfProblems(registry);
    const context = { cwd: settings.root, env: process.env };
    const self = { node: process.execPath, script: join(this.config.root, 'bin', 'run.js') };
    const scope = flags.adapter || flags['gate-hook'] ? 'named' : 'all';
    const remove = flags.remove ? scope : undefined;

    const gateHook = async (): Promise<HookPlan | undefined> => {
      if (flags['gate-hook'])
        return remove ? planHookRemoval(context) : planHookInstall(context, [self.node, self.script]);
      const repository = remove === 'all' && (await findRepository(context).catch(() => undefined));
      const plan = repository ? await planHookRemoval(context) : undefined;
      return plan?.action === 'remove' ? plan : undefined;
    };
    const mode = (flags.check && 'check') || (flags['dry-run'] && 'dry-run') || 'apply';
    const options = { root: settings.root, env: process.env, ids: flags.adapter, self, gateHook };
    const [gate] =
      flags['gate-hook'] && !remove
        ? await (await import('../gate/readiness.js')).checkReadiness(context, { installing: true })
        : [];
    const report = { ...(await init(registry, { ...options, mode, remove })), gate };
    return {
      kind: 'init',
      report,
      ok: !(flags.check && report.changed),
      text: async () => (await import('../cli/render/init.js')).renderInit(report, flags),
    };
  }
}

import { Flags, type Interfaces } from '@oclif/core';
import { HarnError } from '../../base/errors/harn-error.js';
import type { WorkflowOptions } from '../../workflow/options.js';
import { dollarsFlag, repeatedFlag, subscriptionOnlyFlag, valueFlag } from '../flags.js';

const countFlag = (description: string) => Flags.integer({ description, helpValue: '<n>', min: 1 });

/** What `workflow run` and `workflow resume` share. */
export const runFlags = {
  adapter: valueFlag('The adapter of agents that name none.', '<id>'),
  arg: repeatedFlag("An entry of the script's args.", '<key=value>'),
  concurrency: countFlag('Agents at once. Default 4.'),
  'max-agents': countFlag('Agents in all. Default 100.'),
  'budget-usd': dollarsFlag({
    description: 'Stop all agents once the run has cost this much.',
    helpValue: '<x>',
  }),
  'budget-tokens': countFlag('Stop all agents once the run has used this many tokens.'),
  'subscription-only': subscriptionOnlyFlag,
};

export const optionsOf = (
  flags: Omit<Interfaces.InferredFlags<typeof runFlags>, 'json'>,
): Partial<WorkflowOptions> => ({
  adapter: flags.adapter,
  args: argsOf(flags.arg ?? []),
  concurrency: flags.concurrency,
  maxAgents: flags['max-agents'],
  budgetUsd: flags['budget-usd'],
  budgetTokens: flags['budget-tokens'],
  subscriptionOnly: flags['subscription-only'],
});

function argsOf(pairs: string[]): Record<string, string> {
  const entries = pairs.map(splitArg);
  const [repeated] = entries.find(([key], at) => entries.findIndex(([other]) => other === key) < at) ?? [];
  if (repeated === undefined) return Object.fromEntries(entries);
  throw new HarnError('usage', `--arg ${repeated} is given twice.`, {
    hint: 'Keep one, or join the values.',
  });
}

function splitArg(pair: string): [string, string] {
  const at = pair.indexOf('=');
  if (at > 0) return [pair.slice(0, at), pair.slice(at + 1)];
  throw new HarnError('usage', `--arg takes key=value, but received: ${pair}`, {
    hint: 'For example: --arg base=main',
  });
}

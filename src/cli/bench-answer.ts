import { Flags, type Interfaces } from '@oclif/core';
import { benchPasses } from '../bench/bench.js';
import type { Registry } from '../registry/registry.js';
import type { Answer } from './harn-command.js';
import type { Line } from './output/lines.js';
import type { Report } from './render/adapter/bench.js';

const FORMATS = ['text', 'markdown', 'junit'] as const;

type Format = (typeof FORMATS)[number];

export const formatFlag: Interfaces.OptionFlag<Format | undefined> = Flags.option({
  description: 'How to print the report. Default: text.',
  options: FORMATS,
  exclusive: ['json'],
})();

/** The answer of a bench or a rehearsal. The format changes nothing but the text. */
export function answerBench(
  report: Report,
  registry: Registry,
  {
    format,
    'require-installed': requireInstalled = false,
  }: { format?: Format; 'require-installed'?: boolean },
): Answer {
  const ok =
    benchPasses(report, requireInstalled) && !report.rehearsals?.some(({ outcome }) => outcome === 'failed');
  const text = async (): Promise<Line[]> => {
    if (format === 'junit')
      return (await import('./render/adapter/junit.js')).renderJunit(report, requireInstalled);
    if (format === 'markdown')
      return (await import('./render/adapter/markdown.js')).renderMarkdown(report, registry, ok);
    return (await import('./render/adapter/bench.js')).renderBench(report, registry);
  };
  return { kind: 'bench', report, ok, text };
}

import { benchPasses } from '../bench/bench.js';
import type { Registry } from '../catalog/registry/registry.js';
import type { Answer } from './harn-command.js';
import type { Line } from './output/lines.js';
import type { Report } from './render/adapter/bench.js';

import { type Format, writeReport } from './report/formats.js';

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
    const { benchDocument, renderBench } = await import('./render/adapter/bench.js');
    const { benchCases } = await import('./render/adapter/bench-cases.js');
    return writeReport(format, {
      text: () => renderBench(report, registry),
      document: () => benchDocument(report, registry, ok),
      cases: () => benchCases(report, requireInstalled),
    });
  };
  return { kind: 'bench', report, ok, text };
}

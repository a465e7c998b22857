import { Flags, type Interfaces } from '@oclif/core';
import type { Line } from '../output/lines.js';
import type { Document } from './document.js';
import type { TestRun } from './junit.js';
import type { Alert } from './sarif.js';

/** What a report offers to the writers. */
export interface Views {
  /** A page has room for more than the other formats. */
  document(isPage: boolean): Document | Promise<Document>;
  /** For a report that has a layout of its own on a terminal. */
  text?(): Line[] | Promise<Line[]>;
}

export interface TestViews extends Views {
  cases(): TestRun;
}

export interface AlertViews extends Views {
  alerts(): Alert[];
}

/** A writer is loaded on use, so that no command starts slower for it. */
const WRITERS = {
  text: async (views: Views) =>
    views.text?.() ?? (await import('./text.js')).writeText(await views.document(false)),
  markdown: async (views: Views) =>
    (await import('./markdown.js')).writeMarkdown(await views.document(false)),
  html: async (views: Views) => (await import('./html.js')).writeHtml(await views.document(true)),
  junit: async (views: TestViews) => (await import('./junit.js')).writeJunit(views.cases()),
  async sarif(views: AlertViews) {
    const { tryGit } = await import('../../base/git/git.js');
    const here = { cwd: process.cwd(), env: process.env };
    const folder = await tryGit(here, ['rev-parse', '--show-prefix']).catch(() => undefined);
    return (await import('./sarif.js')).writeSarif(views.alerts(), folder);
  },
};

export type Format = keyof typeof WRITERS;

type ViewsFor = { [Name in Format]: Parameters<(typeof WRITERS)[Name]>[0] };

/** `--format`, for a report that can be written in these formats besides text. */
export function formatFlag<Name extends Format>(
  ...formats: Name[]
): Interfaces.OptionFlag<Name | 'text' | undefined> {
  return Flags.option({
    description: 'How to print the report. Default: text.',
    options: ['text' as const, ...formats],
    exclusive: ['json'],
  })();
}

export function writeReport<Name extends Format>(
  format: Name | undefined,
  views: ViewsFor[Name],
): Promise<Line[]> {
  const writers: { [Key in Format]: (views: ViewsFor[Key]) => Promise<Line[]> } = WRITERS;
  return format ? writers[format](views) : WRITERS.text(views);
}

import type { DiffReport } from './schemas.js';

/** What one part of a diff adds to the report. */
export type Findings = Partial<Pick<DiffReport, 'broken' | 'changes' | 'oneShot' | 'tests' | 'command'>>;

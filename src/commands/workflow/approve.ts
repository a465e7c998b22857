import { AnswerCommand } from '../../cli/workflow/answer-command.js';

export default class WorkflowApprove extends AnswerCommand {
  static override summary = 'Approve what a run waits for.';
  static override description =
    'Prints what is approved, and records the answer in the proof. To read it first, use: harn workflow show. The answer holds for that text and that commit alone: if a resume changes either, the run asks again.';
  static override examples = [
    '<%= config.bin %> workflow approve 20260131-142501-9f3a1c --resume',
    '<%= config.bin %> workflow approve 20260131-142501-9f3a1c 2 --note "Read it all."',
  ];

  protected readonly approved = true;
}

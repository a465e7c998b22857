import { AnswerCommand } from '../../cli/workflow/answer-command.js';

export default class WorkflowReject extends AnswerCommand {
  static override summary = 'Reject what a run waits for.';
  static override description =
    'Prints what is rejected, and records the answer in the proof. On a resume the script gets the answer and the note, and decides what follows.';
  static override examples = [
    '<%= config.bin %> workflow reject 20260131-142501-9f3a1c --resume',
    '<%= config.bin %> workflow reject 20260131-142501-9f3a1c 2 --note "Keep the old API."',
  ];

  protected readonly approved = false;
}

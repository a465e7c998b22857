import { ensureKey } from '../base/store/key.js';
import { type Answer, HarnCommand } from '../cli/harn-command.js';

export default class Key extends HarnCommand {
  static override summary = "Print this host's public key.";
  static override description =
    'Records, proofs and traces are signed by a key that is made on first use. Another machine needs this line to verify them.';
  static override examples = ['<%= config.bin %> key', '<%= config.bin %> key --json'];

  protected async answer(): Promise<Answer> {
    await this.parse(Key);
    const { keyId, text } = await ensureKey(process.env);
    return { kind: 'key', report: { keyId, publicKey: text }, text: () => [text] };
  }
}

import type { Contribution } from '../../sdk/index.js';
import { gemini } from './adapter.js';

export default (): Contribution => ({ sdkRange: '^1.0.0', adapters: [gemini] });

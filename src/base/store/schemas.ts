import * as z from 'zod';

export const digestSchema = z.string().regex(/^sha256:[0-9a-f]{64}$/);

export const signatureSchema = z.strictObject({
  alg: z.literal('ed25519'),
  keyId: z.string(),
  value: z.string().describe('The signature, in base64url.'),
});

export type Signature = z.infer<typeof signatureSchema>;

export const reports = {
  key: z.object({ keyId: z.string(), publicKey: z.string() }),
};

import { sign, verify } from 'node:crypto';
import { orUndefined } from '../errors/or-undefined.js';
import { digestOf } from './digest.js';
import type { PublicKey, SigningKey } from './key.js';
import { type Signature, signatureSchema } from './schemas.js';

export type SealCheck = 'valid' | 'tampered' | 'foreign_key';

/** `purpose` is signed too, so that a seal cannot be moved to another kind of file. */
const signedBytes = (purpose: string, digest: string): Buffer => Buffer.from(`harn:${purpose}:${digest}`);

export function signDigest(purpose: string, digest: string, key: SigningKey): Signature {
  const value = sign(null, signedBytes(purpose, digest), key.privateKey).toString('base64url');
  return { alg: 'ed25519', keyId: key.keyId, value };
}

/** Checks against a key that the caller trusts, never one that came with the file. */
export function checkSignature(
  purpose: string,
  digest: string,
  signature: unknown,
  key?: PublicKey,
): SealCheck {
  const parsed = signatureSchema.safeParse(signature).data;
  if (!parsed) return 'tampered';
  const bytes = Buffer.from(parsed.value, 'base64url');
  // The decoder is lenient, and two spellings of one signature would be an edit that verifies.
  if (bytes.toString('base64url') !== parsed.value) return 'tampered';
  if (!key) return 'foreign_key';
  const signedByKey = verify(null, signedBytes(purpose, digest), key.publicKey, bytes);
  if (parsed.keyId === key.keyId) return signedByKey ? 'valid' : 'tampered';
  return signedByKey ? 'tampered' : 'foreign_key';
}

export type Sealed<Body, Field extends string> = Body & Record<Field, string> & { signature: Signature };

/** Adds the body's digest under `field`, and a signature over that digest. */
export function seal<Body extends object, Field extends string>(
  purpose: string,
  field: Field,
  body: Body,
  key: SigningKey,
): Sealed<Body, Field> {
  const digest = digestOf(body);
  return { ...body, [field]: digest, signature: signDigest(purpose, digest, key) } as Sealed<Body, Field>;
}

/** Give it the parsed file with nothing stripped: every field but the digest and the signature is covered. */
export function checkSeal(purpose: string, field: string, sealed: object, key?: PublicKey): SealCheck {
  const { [field]: stated, signature, ...body } = sealed as Record<string, unknown>;
  const digest = orUndefined(() => digestOf(body));
  return digest && stated === digest ? checkSignature(purpose, digest, signature, key) : 'tampered';
}

// The hashes are bundled because a plain-http page has no crypto.subtle.
import { ed25519 } from "@noble/curves/ed25519";
import { hmac as nobleHmac } from "@noble/hashes/hmac";
import { sha256 as nobleSha256 } from "@noble/hashes/sha2";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils";

export const sha256 = (text: string): string => bytesToHex(nobleSha256(utf8ToBytes(text)));

/** The key is text: a hex seed is never decoded. */
export const hmac = (key: string, message: string): string =>
  bytesToHex(nobleHmac(nobleSha256, utf8ToBytes(key), utf8ToBytes(message)));

function hasPrimeOrder(hex: string): boolean {
  const point = ed25519.ExtendedPoint.fromHex(hex);
  return point.isTorsionFree() && !point.isSmallOrder();
}

let soundKey: string | undefined;

/** The library alone would pass signatures that `fairdeal verify` calls forged. */
export function isSigned(text: string, signature: string, key: string): boolean {
  try {
    if (key !== soundKey && !hasPrimeOrder(key)) return false;
    soundKey = key;
    return (
      ed25519.verify(signature, utf8ToBytes(text), key, { zip215: false }) &&
      hasPrimeOrder(signature.slice(0, 64))
    );
  } catch {
    return false; // not hex, or the wrong length
  }
}

/** RFC 8785, for the values that a record may hold. */
export function canonical(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(canonical).join(",")}]`;
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const members = Object.entries(value)
    .filter(([, member]) => member !== undefined)
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([key, member]) => `${JSON.stringify(key)}:${canonical(member)}`);
  return `{${members.join(",")}}`;
}

export const same = (a: unknown, b: unknown): boolean => canonical(a) === canonical(b);

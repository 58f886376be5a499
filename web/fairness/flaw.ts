/** A check that failed. The message is a sentence for the player. */
export class Flaw extends Error {}

export function demand(condition: unknown, reason: string): asserts condition {
  if (!condition) throw new Flaw(reason);
}

/** Why `check` fails, if it does. Data so malformed that it cannot be checked fails too. */
export function flawIn(check: () => void): string | undefined {
  try {
    check();
    return undefined;
  } catch (error) {
    return error instanceof Flaw ? error.message : "A field is missing or has the wrong type.";
  }
}

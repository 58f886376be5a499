// Checks a past hand, with whatever this browser took down while it was played.
import type { Archive, Note } from "../app/archive";
import { fetchHand } from "../app/http";
import { isSettled } from "../app/witness";
import { checkSignature, revealsSeed } from "../fairness/chain";
import { flawIn } from "../fairness/flaw";
import { verifyLink } from "../fairness/link";
import { judge } from "../fairness/testimony";
import type { MyHand } from "../protocol/messages";
import type { HandBody, RotationBody, Row } from "../protocol/record";

export class PastHands {
  /** By commitment, so that one request serves a whole period. */
  readonly #rotations = new Map<string | undefined, Row<RotationBody> | undefined>();

  constructor(private readonly archive: Archive) {}

  async check({ record, seat, cards }: MyHand): Promise<Note> {
    const { body } = record;
    const { table, nonce } = body;
    const note = await this.archive.note(table, nonce);
    const settled = note && isSettled(note);
    const rotation = settled ? undefined : await this.#rotationOf(body);
    const reason = flawIn(() => {
      for (const row of rotation ? [record, rotation] : [record])
        checkSignature(row, table, this.archive.key);
    });
    if (reason) return { nonce, verdict: { mark: "failed", reason } };
    if (settled) return note;
    // The salts of sealed hole cards went only to the browser that was dealt them.
    const sealed = body.fairness.mode === "sealed";
    const sightings = [...(note?.testimony?.sightings ?? []), ...(sealed ? [] : [{ seat, cards }])];
    const verdict = judge({
      mySeat: seat,
      ...note?.testimony,
      sightings,
      record: body,
      rotation: rotation?.body,
    });
    if (sealed && !note?.myCards && verdict.mark === "proved") {
      verdict.reason = "This browser did not see the hand, so only its public cards are checked.";
    }
    return { nonce, verdict, link: verifyLink(body, rotation?.body) };
  }

  async #rotationOf({ table, nonce, fairness: { mode, seed_hash } }: HandBody) {
    if (revealsSeed(mode) && !this.#rotations.has(seed_hash)) {
      this.#rotations.set(seed_hash, (await fetchHand(table, nonce)).rotation);
    }
    return this.#rotations.get(seed_hash);
  }
}

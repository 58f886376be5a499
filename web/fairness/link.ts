import type { HandBody, RotationBody } from "../protocol/record";
import { seatsOf } from "./hand";
import { joinSeeds } from "./shuffle";

/** The verifier page's form. A link carries it in the fragment, which no server is sent. */
export const blankForm = {
  mode: "table-seed",
  game: "nlhe",
  server_seed: "",
  client_seed: "",
  nonce: "1",
  seats: "1, 2",
  seed_hash: "",
  hand_id: "",
  deck_hash: "",
  record: "",
};

export type Form = typeof blankForm;

/** Holds only what is public, so it is safe to share. A csprng hand has nothing to rebuild. */
export function verifyLink(hand: HandBody, rotation?: RotationBody): string | undefined {
  const { mode, table_seed, player_seeds = [], seed_hash = "", deck_hash = "" } = hand.fairness;
  if (mode === "csprng") return undefined;
  const form: Partial<Form> =
    mode === "sealed"
      ? { mode, record: JSON.stringify(hand) }
      : {
          mode,
          game: hand.rules.game,
          server_seed: rotation?.server_seed ?? "",
          client_seed: table_seed ?? joinSeeds(player_seeds),
          nonce: String(hand.nonce),
          seats: seatsOf(hand.players).join(", "),
          seed_hash,
          hand_id: hand.hand_id,
          deck_hash,
        };
  return `verify#${new URLSearchParams(form)}`;
}

// Rebuilds a table-seed or per-hand deal from its seeds, a swap and a card at a time.
import { useMemo, useState } from "preact/hooks";
import { type Deal, dealTo } from "../fairness/deal";
import { demand, flawIn } from "../fairness/flaw";
import { sha256 } from "../fairness/hash";
import type { Form } from "../fairness/link";
import {
  deckHash,
  orderAfter,
  perHandShuffle,
  type Shuffle,
  tableSeedShuffle,
} from "../fairness/shuffle";
import { cardName } from "../poker/hand_name";
import { Fact, Select, TextField } from "../ui/fields";
import { Stepper } from "../ui/stepper";
import { Dealt, Deck, Finding, usesOf } from "./deck";

interface Rebuilt {
  shuffle: Shuffle;
  deal: Deal;
}

function rebuild(form: Form): Rebuilt {
  const game = form.game === "plo" ? "plo" : "nlhe";
  const most = game === "plo" ? 6 : 10;
  const seats = form.seats.split(/[\s,;]+/).filter(Boolean);
  demand(
    seats.every((seat) => /^([1-9]|10)$/.test(seat)),
    "Seats are numbers from 1 to 10, such as 1, 2, 5.",
  );
  demand(new Set(seats).size === seats.length, "A seat is listed twice.");
  demand(seats.length >= 2 && seats.length <= most, `This game is dealt to 2 to ${most} seats.`);
  const deal = dealTo(seats.map(Number), game);
  if (form.mode === "per-hand")
    return { deal, shuffle: perHandShuffle(form.server_seed, form.client_seed) };
  demand(form.mode === "table-seed", "Choose a mode.");
  const nonce = Number(form.nonce);
  demand(
    /^\s*\d+\s*$/.test(form.nonce) && Number.isSafeInteger(nonce),
    "The nonce is a whole number: the hand’s number at its table.",
  );
  return { deal, shuffle: tableSeedShuffle(form.server_seed, form.client_seed, nonce) };
}

function Steps({ shuffle, deal }: Rebuilt) {
  const uses = [...usesOf(deal)];
  const last = shuffle.swaps.length + uses.length;
  const [chosen, setChosen] = useState(Infinity);
  const step = Math.min(chosen, last);
  const cards = orderAfter(shuffle, step);
  const swap = shuffle.swaps[step - 1];
  const used = uses.slice(0, Math.max(0, step - shuffle.swaps.length));
  const [index, use] = used.at(-1) ?? [];
  const dealt = new Map(used);
  let caption = "The deck starts in a fixed order.";
  if (swap)
    caption = `Swap ${step} of 51: the seeds draw ${swap.j}, so places ${swap.i} and ${swap.j} swap.`;
  if (index !== undefined)
    caption = `${use}: the ${cardName(cards[index] ?? "")}, from place ${index}.`;
  return (
    <>
      <Dealt deal={deal} cards={cards.map((card, i) => (dealt.has(i) ? card : undefined))} />
      <Stepper
        step={step}
        last={last}
        onStep={(to) => setChosen(to === last ? Infinity : to)}
        stepMs={350}
      />
      <p class="caption" role="status">
        {caption}
      </p>
      <Deck label="Deck" cards={cards} uses={dealt} lit={swap ? [swap.i, swap.j] : [index ?? -1]} />
    </>
  );
}

function Findings({ form, shuffle }: { form: Form; shuffle: Shuffle }) {
  const commitment = sha256(form.server_seed);
  const handId = form.hand_id.trim();
  const hash = handId ? deckHash(handId, orderAfter(shuffle)) : undefined;
  const compare = (stated: string, found: string, subject: string, object: string) => {
    const holds = stated.trim().toLowerCase() === found;
    return (
      stated.trim() && (
        <Finding
          holds={holds}
        >{`${subject} ${holds ? "matches" : "does not match"} ${object}.`}</Finding>
      )
    );
  };
  return (
    <div aria-live="polite">
      {compare(form.seed_hash, commitment, "The server seed", "the commitment")}
      {hash && compare(form.deck_hash, hash, "The rebuilt deck", "the published deck hash")}
      {!hash && form.deck_hash.trim() && <p class="problem">A deck hash needs its hand id.</p>}
      {[form.server_seed, form.client_seed].some((seed) => seed !== seed.trim()) && (
        <p class="problem">A seed starts or ends with a space, which counts as part of it.</p>
      )}
      <dl class="facts">
        <Fact name="Hash of the server seed" value={commitment} />
        <Fact name="Hash of the rebuilt deck" value={hash} />
      </dl>
    </div>
  );
}

function Result({ form }: { form: Form }) {
  const [rebuilt, flaw] = useMemo(() => {
    let found: Rebuilt | undefined;
    const reason = flawIn(() => {
      found = rebuild(form);
    });
    return [found, reason];
  }, [form]);
  if (!form.server_seed)
    return <p class="muted">Enter the server seed, which a rotation reveals.</p>;
  if (!rebuilt)
    return (
      <p class="problem" role="alert">
        {flaw}
      </p>
    );
  return (
    <>
      <Findings form={form} shuffle={rebuilt.shuffle} />
      <Steps {...rebuilt} />
    </>
  );
}

interface Props {
  form: Form;
  bind: (key: keyof Form) => { value: string; onChange: (value: string) => void };
}

export function SeededDeal({ form, bind }: Props) {
  const perHand = form.mode === "per-hand";
  return (
    <>
      <TextField label="Server seed" {...bind("server_seed")} />
      <TextField
        label={perHand ? "Players’ seeds, sorted and joined with colons" : "Table seed"}
        {...bind("client_seed")}
      />
      <div class="trio">
        {!perHand && <TextField label="Nonce" inputMode="numeric" {...bind("nonce")} />}
        <TextField label="Seats dealt in" {...bind("seats")} />
        <Select
          label="Game"
          options={{ nlhe: "Hold’em", plo: "Omaha" }}
          {...bind("game")}
          value={form.game === "plo" ? "plo" : "nlhe"}
        />
      </div>
      <div class="trio">
        <TextField label="Commitment (optional)" {...bind("seed_hash")} />
        <TextField label="Hand id (optional)" {...bind("hand_id")} />
        <TextField label="Deck hash (optional)" {...bind("deck_hash")} />
      </div>
      <Result form={form} />
    </>
  );
}

// Checks a sealed hand from its record, and draws what may be seen of both decks.
import { dealTo } from "../fairness/deal";
import { demand, flawIn } from "../fairness/flaw";
import { checkHand, seatsOf } from "../fairness/hand";
import { cut, leafOf, sealedLeaves, sealedOrder } from "../fairness/sealed";
import { joinSeeds } from "../fairness/shuffle";
import { plural } from "../poker/format";
import type { HandBody } from "../protocol/record";
import { Fact } from "../ui/fields";
import { Dealt, Deck, Finding, usesOf } from "./deck";

/** Takes a row, its body, or the server's answer about one hand. */
function handIn(text: string): HandBody {
  const value = JSON.parse(text);
  return value.record?.body ?? value.body ?? value;
}

function Proof({ hand }: { hand: HandBody }) {
  const {
    seed_hash = "",
    player_seeds = [],
    withheld = [],
    salts = {},
    spare_seed = "",
  } = hand.fairness;
  const opened = new Map(Object.entries(salts).map(([card, salt]) => [leafOf(card, salt), card]));
  const cards = sealedLeaves(hand.fairness).map((leaf) => opened.get(leaf));
  const deal = dealTo(seatsOf(hand.players), hand.rules.game);
  const { played } = cut(seed_hash, joinSeeds(player_seeds));
  return (
    <>
      <Finding
        holds
      >{`${plural(player_seeds.length, "seed")} opened as locked, and chose deck ${played + 1} of 2 and its order.`}</Finding>
      <Finding holds>The played deck and the spare deck make up the commitment.</Finding>
      <Finding
        holds
      >{`${plural(cards.filter(Boolean).length, "public card")} lay where the deal puts them.`}</Finding>
      {withheld.length > 0 && (
        <p class="problem">Dealt without the seed of seat {withheld.join(", ")}.</p>
      )}
      <p class="muted">
        The row’s signature is not checked here. A whole history has that checked too.
      </p>
      <dl class="facts">
        <Fact name="Commitment" value={seed_hash} />
        {player_seeds.map(({ seat, seed }) => (
          <Fact key={seat} name={`Seed of seat ${seat}`} value={seed} />
        ))}
      </dl>
      <Dealt deal={deal} cards={cards} />
      <h3>The played deck, whose other cards stay sealed</h3>
      <Deck label="Deck" cards={cards} uses={usesOf(deal)} />
      <h3>The spare deck, opened to show that it was a true one</h3>
      <Deck label="Spare deck" cards={sealedOrder(spare_seed)} />
    </>
  );
}

function Result({ text }: { text: string }) {
  if (!text.trim()) return <p class="muted">Paste the hand’s row from a history.</p>;
  const unread = flawIn(() => demand(handIn(text).fairness.mode === "sealed", ""));
  if (unread !== undefined)
    return (
      <p class="problem" role="alert">
        This is not the row of one sealed hand.
      </p>
    );
  const flaw = flawIn(() => checkHand(handIn(text)));
  return flaw ? <Finding holds={false}>{flaw}</Finding> : <Proof hand={handIn(text)} />;
}

export const SealedDeal = ({
  value,
  onChange,
}: {
  value: string;
  onChange: (text: string) => void;
}) => (
  <>
    <label class="field">
      <span>The hand’s row</span>
      <textarea
        rows={4}
        spellcheck={false}
        value={value}
        onInput={(event) => onChange(event.currentTarget.value)}
      />
    </label>
    <Result text={value} />
  </>
);

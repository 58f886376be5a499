import type { Deal } from "../fairness/deal";
import type { Card } from "../protocol/record";
import { Cards, PlayingCard } from "../ui/card";
import { MarkBadge } from "../ui/fairness";

/** What each dealt index is for, in the order of dealing. */
export function usesOf({ holes, burns, board }: Deal): Map<number, string> {
  const streets = ["Flop", "Flop", "Flop", "Turn", "River"];
  const uses: [number, string][] = [
    ...[...holes].flatMap(([seat, indexes]) =>
      indexes.map((i): [number, string] => [i, `Seat ${seat}`]),
    ),
    ...burns.map((i): [number, string] => [i, "Burn"]),
    ...board.map((i, n): [number, string] => [i, streets[n] ?? ""]),
  ];
  return new Map(uses.sort(([a], [b]) => b - a));
}

interface Props {
  label: string;
  cards: (Card | undefined)[];
  uses?: Map<number, string>;
  lit?: number[];
}

export const Deck = ({ label, cards, uses, lit = [] }: Props) => (
  <ol class="deck" aria-label={label}>
    {cards.map((card, i) => (
      <li key={i} class={`${lit.includes(i) ? "lit" : ""} ${uses?.has(i) ? "dealt" : ""}`}>
        <PlayingCard card={card} />
        <small>{uses?.get(i) ?? i}</small>
      </li>
    ))}
  </ol>
);

/** The hands and the board, as far as `cards` has them. */
export function Dealt({ deal, cards }: { deal: Deal; cards: (Card | undefined)[] }) {
  const groups = [
    ...[...deal.holes].map(([seat, at]) => [`Seat ${seat}`, at] as const),
    ["Board", deal.board] as const,
  ];
  return (
    <div class="dealt-cards">
      {groups.map(([name, indexes]) => (
        <figure key={name} aria-label={name} style={{ "--count": indexes.length }}>
          <figcaption>{name}</figcaption>
          <Cards cards={indexes.flatMap((i) => cards[i] ?? [])} />
        </figure>
      ))}
    </div>
  );
}

export const Finding = ({ holds, children }: { holds: boolean; children: string }) => (
  <p class="finding">
    <MarkBadge mark={holds ? "proved" : "failed"} text={holds ? "Holds" : "Failed"} /> {children}
  </p>
);

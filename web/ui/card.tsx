import { cardName } from "../poker/hand_name";
import type { Card } from "../protocol/record";

// Drawn, because phones turn the suit characters into emoji.
const suits: Record<string, string> = {
  s: "M12 1C9 6 2 9.5 2 14.6a4.9 4.9 0 0 0 8.9 2.8C10.7 20 9.8 21.7 8.2 23h7.6c-1.6-1.3-2.5-3-2.7-5.6a4.9 4.9 0 0 0 8.9-2.8C22 9.5 15 6 12 1z",
  h: "M12 22.5C9 17.5 1.5 13.5 1.5 7.6A5.5 5.5 0 0 1 12 5.5a5.5 5.5 0 0 1 10.5 2.1c0 5.9-7.5 9.9-10.5 14.9z",
  d: "M12 .5Q16 7 21 12q-5 5-9 11.5Q8 17 3 12 8 7 12 .5z",
  c: "M12 1a5 5 0 0 0-3.7 8.4 5 5 0 1 0 2.7 7.1c-.1 3-1 5-2.8 6.5h7.6c-1.8-1.5-2.7-3.5-2.8-6.5a5 5 0 1 0 2.7-7.1A5 5 0 0 0 12 1z",
};

interface Props {
  /** Face down without one. */
  card?: Card;
  dim?: boolean;
  /** Its place in a deal, which delays its entrance. */
  order?: number;
}

export function PlayingCard({ card, dim, order = 0 }: Props) {
  const style = { "--order": order };
  if (!card) return <span class="card back" style={style} />;
  const suit = card.charAt(1);
  const pip = (place: string) => (
    <svg class={place} viewBox="0 0 24 24" aria-hidden="true">
      <path d={suits[suit]} />
    </svg>
  );
  return (
    <span
      class={`card ${dim ? "dim" : ""}`}
      data-card={card}
      style={style}
      role="img"
      aria-label={cardName(card)}
    >
      <b>{card.charAt(0).replace("T", "10")}</b>
      {pip("corner")}
      {pip("pip")}
    </span>
  );
}

export const Cards = ({ cards, small }: { cards: Card[]; small?: boolean }) => (
  <span class={`cards ${small ? "small" : ""}`}>
    {cards.map((card) => (
      <PlayingCard key={card} card={card} />
    ))}
  </span>
);

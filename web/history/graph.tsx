import { currencyName, plural, signedChips } from "../poker/format";
import { netOf } from "../poker/replay";
import type { MyHand } from "../protocol/messages";
import type { Denomination } from "../protocol/record";
import { Net } from "../ui/net";

/** The running result of `hands`, which are in one currency, oldest first. */
export function Graph({ hands, money }: { hands: MyHand[]; money: Denomination }) {
  let total = 0;
  const totals = [total];
  for (const hand of hands) {
    total += netOf(hand);
    totals.push(total);
  }
  const high = totals.reduce((a, b) => Math.max(a, b));
  const low = totals.reduce((a, b) => Math.min(a, b));
  const y = (amount: number) => (high === low ? 50 : (100 * (high - amount)) / (high - low));
  const line = totals.map((amount, i) => `${(100 * i) / hands.length},${y(amount)}`).join(" ");
  const text = (amount: number) => signedChips(amount, money.scale);
  const levels = [...new Set([high, low])].filter((level) => Math.abs(y(level) - y(0)) > 12);
  return (
    <figure class={`graph ${total < 0 ? "down" : ""}`}>
      <figcaption>
        <Net amount={total} scale={money.scale} />{" "}
        <span class="muted">
          {currencyName(money)} over your last {plural(hands.length, "hand")}
        </span>
      </figcaption>
      <div
        class="plot"
        role="img"
        aria-label={`Running result, between ${text(low)} and ${text(high)}`}
      >
        {[0, ...levels].map((level) => (
          <span key={level} style={{ top: `${y(level)}%` }}>
            {text(level)}
          </span>
        ))}
        <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
          <polygon points={`${line} 100,${y(0)}`} />
          <line x2="100" y1={y(0)} y2={y(0)} />
          <polyline points={line} />
        </svg>
      </div>
    </figure>
  );
}

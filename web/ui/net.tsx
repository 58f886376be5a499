import { signedChips } from "../poker/format";

export const Net = ({ amount, scale }: { amount: number; scale: number }) => (
  <span class={`net ${amount > 0 ? "up" : ""} ${amount < 0 ? "down" : ""}`}>
    {signedChips(amount, scale)}
  </span>
);

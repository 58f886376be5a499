import { useEffect, useState } from "preact/hooks";
import { session } from "../app/session";
import type { Turn } from "../protocol/messages";

/** The server's time, for a view that must be drawn again as it passes. */
export function useNow(): number {
  const [, tick] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => tick(Date.now()), 500);
    return () => clearInterval(timer);
  }, []);
  return session.connection.now();
}

export const seconds = (ms: number): number => Math.max(0, Math.ceil(ms / 1000));

export function Clock({ turn, actionMs }: { turn: Turn; actionMs: number }) {
  const bank = turn.time_bank_ms ?? 0;
  const toDeadline = turn.deadline - useNow();
  const inBank = toDeadline <= 0 && bank > 0;
  const left = inBank ? toDeadline + bank : toDeadline;
  const share = Math.max(0, Math.min(1, left / (inBank ? bank : actionMs)));
  return (
    <span class={`clock ${inBank ? "bank" : ""} ${left < 5_000 ? "short" : ""}`} role="timer">
      <i style={{ "--left": share }} />
      <span>
        {inBank && "Bank "}
        {seconds(left)}s{!inBank && bank > 0 && <small> +{seconds(bank)}</small>}
      </span>
    </span>
  );
}

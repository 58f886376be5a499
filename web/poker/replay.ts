// Turns a record back into the events of its hand, so that the live reducer can replay it.
import type { MyHand, TableEvent } from "../protocol/messages";
import { type Hand, reduceHand } from "./hand";
import { type Cast, type Line, narrate } from "./narrate";

export interface Step {
  hand: Hand;
  lines: Line[];
}

const streets = [
  ["preflop", 0, 0],
  ["flop", 0, 3],
  ["turn", 3, 4],
  ["river", 4, 5],
] as const;

function* eventsOf({ record, seat, cards }: MyHand): Generator<TableEvent> {
  const { body } = record;
  const { table, nonce } = body;
  const shows = body.players.flatMap(({ seat, cards }): TableEvent[] =>
    cards ? [{ type: "show", table, nonce, seat, cards }] : [],
  );
  yield { ...body, type: "hand_start" };
  yield { type: "hole_cards", table, nonce, seat, cards };
  for (const [street, from, to] of streets) {
    if (to > body.board.length) break;
    if (to > 0) yield { type: "board", table, street, cards: body.board.slice(from, to) };
    for (const action of body.actions) {
      if (action.street === street) yield { type: "action", table, ...action };
    }
  }
  yield* shows;
  yield { type: "hand_end", table, record };
}

export function replay(mine: MyHand, cast: Cast): Step[] {
  const steps: Step[] = [];
  let hand: Hand | undefined;
  for (const event of eventsOf(mine)) {
    hand = reduceHand(hand, event);
    if (hand && event.type !== "hand_start")
      steps.push({ hand, lines: narrate(hand, event, cast) });
  }
  return steps;
}

export function netOf({ record, seat }: MyHand): number {
  const me = record.body.players.find((player) => player.seat === seat);
  return me ? me.final_stack - me.stack : 0;
}

import type { Game } from "../protocol/record";

/** The deck index of every card of a hand. */
export interface Deal {
  holes: Map<number, number[]>;
  burns: number[];
  board: number[];
}

export const holeCardCount = (game: Game): number => (game === "plo" ? 4 : 2);

export function dealTo(seats: readonly number[], game: Game): Deal {
  const ascending = [...seats].sort((a, b) => a - b);
  const rounds = Array.from({ length: holeCardCount(game) }, (_, round) => round * seats.length);
  const top = 51 - rounds.length * seats.length;
  return {
    holes: new Map(ascending.map((seat, i) => [seat, rounds.map((dealt) => 51 - dealt - i)])),
    burns: [top, top - 4, top - 6],
    board: [top - 1, top - 2, top - 3, top - 5, top - 7],
  };
}

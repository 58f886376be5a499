// Where seats and bets lie, in percent of the felt. The style sheet picks the wide or the tall set.

type Point = readonly [x: number, y: number];

// By number of seats, those on the left from the bottom up. The right mirrors them.
// biome-ignore format: a row for each size of table
const wideSides: Point[][] = [
  [[13, 28]],
  [[8, 53]],
  [[11, 70], [27, 15]],
  [[13, 76], [13, 28]],
  [[19, 84], [8, 44], [33, 14]],
  [[22, 86], [8, 53], [22, 17]],
  [[27, 88], [8, 66], [11, 30], [37, 14]],
  [[27, 88], [8, 69], [8, 36], [27, 15]],
];

// No seat is level with the board, which needs the whole width of a phone.
// biome-ignore format: a row for each size of table
const tallSides: Point[][] = [
  [[14, 27]],
  [[13, 33]],
  [[13, 69], [17, 21]],
  [[13, 69], [13, 30]],
  [[13, 69], [13, 35], [29, 12]],
  [[13, 69], [13, 36], [15, 19]],
  [[14, 85], [13, 68], [13, 33], [29, 12]],
  [[14, 85], [13, 68], [13, 36], [15, 19]],
];

/** Place 0 is at the bottom, and places run clockwise. */
function seatPoint(
  sides: Point[][],
  bottom: number,
  top: number,
  place: number,
  seats: number,
): Point {
  const [x, y] = sides[seats - 3]?.[Math.min(place, seats - place) - 1] ?? [
    50,
    place === 0 ? bottom : top,
  ];
  return [place > seats / 2 ? 100 - x : x, y];
}

function wideBet([x, y]: Point): Point {
  const towardX = Math.max(37, Math.min(63, x));
  const share = y < 20 ? 0.38 : 0.53;
  return [x + (towardX - x) * share, y + (48 - y) * share];
}

function tallBet([x, y]: Point): Point {
  if (y < 15) return [x + (50 - x) * 0.35, y + 9.5];
  if (x === 50) return [x, 71];
  const inward = y > 80 ? 32 : 35;
  return [x < 50 ? inward : 100 - inward, y < 50 ? Math.min(y + 5, 34) : Math.min(y - 3, 74.5)];
}

export function placeStyle(place: number, seats: number): Record<string, number> {
  const wide = seatPoint(wideSides, 90, 14, place, seats);
  const tall = seatPoint(tallSides, 92, 11, place, seats);
  const points = { wide, tall, "wide-bet": wideBet(wide), "tall-bet": tallBet(tall) };
  return Object.fromEntries(
    Object.entries(points).flatMap(([name, [x, y]]) => [
      [`--${name}-x`, x],
      [`--${name}-y`, y],
    ]),
  );
}

// Where the cells of a picture are, so that a field can lie on each.

/** A rectangle, in shares of the one that it lies in. */
export interface Area {
  left: number;
  top: number;
  width: number;
  height: number;
}

/** One appearance of a cell in the picture: a letter may have several. */
export interface Spot extends Area {
  cell: number;
  round: boolean;
  /** Whether its name takes up its top. */
  named: boolean;
  /** The part of it that clues leave free, if any is in the way. */
  room: Area | undefined;
}

export function findSpots(svg: SVGSVGElement): Spot[] {
  const frame = svg.getBoundingClientRect();
  return Array.from(svg.querySelectorAll<SVGGraphicsElement>("g.cell > .shape"), (shape) => {
    const { cell, room } = shape.parentElement?.dataset ?? {};
    return {
      ...within(frame, shape.getBoundingClientRect()),
      cell: Number(cell),
      round: shape.tagName !== "rect",
      named: shape.matches(".cell:not(.choices):has(> text.faint) > *"),
      room: room ? within(shape.getBBox(), new DOMRect(...room.split(/[ ,]/).map(Number))) : undefined,
    };
  });
}

function within(outer: DOMRect, inner: DOMRect): Area {
  return {
    left: (inner.x - outer.x) / outer.width,
    top: (inner.y - outer.y) / outer.height,
    width: inner.width / outer.width,
    height: inner.height / outer.height,
  };
}

export const ARROWS: Record<string, [x: number, y: number] | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** The index of the nearest spot in a direction, preferring those straight ahead; -1 if there is none. */
export function neighbour(spots: Area[], from: Area, [x, y]: [number, number]): number {
  const costs = spots.map((spot) => {
    const right = (spot.left + spot.width / 2 - from.left) / from.width - 0.5;
    const down = (spot.top + spot.height / 2 - from.top) / from.height - 0.5;
    const ahead = right * x + down * y;
    return ahead > 0.25 ? ahead + 3 * Math.abs(right * y + down * x) : Infinity;
  });
  const least = Math.min(...costs);
  return least === Infinity ? -1 : costs.indexOf(least);
}

/** In shares of the picture. */
export interface Point {
  x: number;
  y: number;
}

/** From a spot's middle to a point, in the spot's own width and height. */
function offset(spot: Area, { x, y }: Point): Point {
  return { x: (x - spot.left) / spot.width - 0.5, y: (y - spot.top) / spot.height - 0.5 };
}

/** The index of the spot under a point, or with a `reach` of one whose middle is so near; -1 if there is none. */
export function spotAt(spots: Spot[], point: Point, reach = 1): number {
  return spots.findIndex((spot) => {
    const { x, y } = offset(spot, point);
    return Math.max(Math.abs(x), Math.abs(y)) <= 0.5 && Math.hypot(x, y) <= reach;
  });
}

/**
 * The unbroken line of cells that a label at this point, beside the grid or in a hole, would look along.
 * In a hole, as in a kakuro, the upper right half looks across and the lower left half down.
 */
export function rayFrom(spots: Spot[], point: Point): number[] | undefined {
  const rays = [];
  for (const [x, y] of Object.values(ARROWS).flatMap((arrow) => (arrow ? [arrow] : []))) {
    const ahead = [];
    for (const spot of spots) {
      const back = offset(spot, point);
      const distance = -(back.x * x + back.y * y);
      if (distance > 0 && Math.abs(back.x * y + back.y * x) < 0.5) ahead.push({ cell: spot.cell, distance });
    }
    ahead.sort((one, other) => one.distance - other.distance);
    const gap = ahead[0]?.distance;
    if (gap === undefined) continue;
    const cells = ahead.filter(({ distance }, at) => distance - gap < at + 0.5).map(({ cell }) => cell);
    rays.push({ cells, cost: gap + (x + y < 0 ? 1 : 0) });
  }
  return rays.sort((one, other) => one.cost - other.cost)[0]?.cells;
}

export const percent = (share: number) => `${100 * share}%`;

export function placement({ left, top, width, height }: Area) {
  return { left: percent(left), top: percent(top), width: percent(width), height: percent(height) };
}

import { groupBy } from "../../model/collections.ts";
import { sizeOf, USUAL_CARD_WIDTH } from "./card-size.ts";
import type { Picture, Placement, Point, Rectangle } from "./picture.ts";
import { routesOf } from "./routes.ts";

const COLUMNS = 4;
const GAP = { x: 72, y: 28 };
const BOX = { margin: 14, title: 44 };

/** Cards in rows and boxes one under another, for when the layout engine fails or takes too long. */
export function plainPlacement(picture: Picture): Placement {
  const cards = groupBy(picture.cards, (card) => card.box);
  const boxes = groupBy(picture.boxes, (box) => box.box);
  const shapes: Record<string, Rectangle> = {};

  /** Returns the bottom right corner of what it placed. */
  function placeContents(box: string | undefined, start: Point): Point {
    const end = { x: start.x, y: start.y - GAP.y };
    let rowTop = start.y;
    for (const [index, card] of (cards.get(box) ?? []).entries()) {
      if (index % COLUMNS === 0) rowTop = end.y + GAP.y;
      const shape = { x: start.x + (index % COLUMNS) * (USUAL_CARD_WIDTH + GAP.x), y: rowTop, ...sizeOf(card) };
      shapes[card.id] = shape;
      end.x = Math.max(end.x, shape.x + shape.width);
      end.y = Math.max(end.y, shape.y + shape.height);
    }
    for (const { id } of boxes.get(box) ?? []) {
      const y = end.y + GAP.y;
      const inner = placeContents(id, { x: start.x + BOX.margin, y: y + BOX.title });
      end.x = Math.max(end.x, inner.x + BOX.margin);
      end.y = inner.y + BOX.margin;
      shapes[id] = { x: start.x, y, width: inner.x + BOX.margin - start.x, height: end.y - y };
    }
    return end;
  }

  placeContents(undefined, { x: 0, y: 0 });
  return { shapes, routes: routesOf(picture, shapes), plain: true };
}

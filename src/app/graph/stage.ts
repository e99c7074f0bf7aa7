import cytoscape, { type Core } from "cytoscape";
import { unique } from "../../model/collections.ts";
import {
  boundsOf,
  type Light,
  type Picture,
  type Placement,
  type Point,
  type Rectangle,
} from "../../query/graph/picture.ts";
import { centreOf, elementsOf } from "./elements.ts";
import { stylesheet } from "./stylesheet.ts";

/** Room round the picture. The legend stands below it. */
const MARGIN = { x: 10, y: 14, below: 46 };
/** Names are 12 px at full size, and a picture never opens smaller. A phone is held closer, and allows a little less. */
const PHONE = { width: 480, zoom: 0.88 };

/** Of the views that keep `focus` in sight, the one with most cards; of those, the furthest left, where the causes are. */
function leftEdge(focus: Rectangle, sight: number, cards: Rectangle[]): number {
  const first = focus.x + Math.min(focus.width, sight) - sight;
  const starts = [first, ...cards.map(({ x }) => x).filter((x) => x > first && x <= focus.x)];
  const shown = (start: number): number =>
    cards.filter(({ x, width }) => x >= start && x + width <= start + sight).length;
  return unique(starts).sort((a, b) => shown(b) - shown(a) || a - b)[0] ?? first;
}

interface StageEvents {
  onBackgroundTap(): void;
  /** The size that a picture should fit. */
  onRoom(room: Point): void;
  /** How many cards lie wholly outside the view. */
  onOutOfSight(count: number): void;
}

/**
 * Cytoscape draws boxes and edges and runs the viewport. Cards are HTML in `layer`, which moves with the viewport,
 * so that they have the page's fonts and can be reached by keyboard and screen reader.
 */
export class Stage {
  readonly layer = document.createElement("div");
  private readonly cy: Core;
  private readonly colourScheme = matchMedia("(prefers-color-scheme: dark)");
  private readonly resizes = new ResizeObserver(() => this.onResize());
  private dims = true;
  private cards: Rectangle[] = [];
  private worthSeeing: Rectangle[] = [];
  private shapes: Placement["shapes"] = {};
  /** What to frame again on a resize. Dropped once the reader moves the view. */
  private framing?: { focus: string[] };

  private readonly events: StageEvents;

  constructor(container: HTMLElement, events: StageEvents) {
    this.events = events;
    this.cy = cytoscape({
      container,
      style: stylesheet(),
      minZoom: 0.01,
      maxZoom: 2,
      boxSelectionEnabled: false,
      autoungrabify: true,
      autounselectify: true,
    });
    this.layer.className = "absolute top-0 left-0 z-1 origin-top-left";
    container.append(this.layer);
    this.cy.on("viewport", () => {
      const { x, y } = this.cy.pan();
      this.layer.style.transform = `translate(${x}px, ${y}px) scale(${this.cy.zoom()})`;
      this.countOutOfSight();
    });
    this.cy.on("dragpan scrollzoom pinchzoom", () => this.release());
    this.cy.on("tap", (event) => event.originalEvent?.target instanceof HTMLCanvasElement && events.onBackgroundTap());
    this.colourScheme.addEventListener("change", this.restyle);
    this.resizes.observe(container);
  }

  destroy(): void {
    this.colourScheme.removeEventListener("change", this.restyle);
    this.resizes.disconnect();
    this.cy.destroy();
  }

  draw(picture: Picture, placement: Placement): void {
    this.shapes = placement.shapes;
    this.dims = !picture.undimmed;
    this.cards = picture.cards.flatMap(({ id }) => placement.shapes[id] ?? []);
    // Waves and roles have their titles at the start, and causes stand there too.
    this.worthSeeing = picture.mayTurn || picture.cards[0]?.cause ? [] : this.cards;
    this.cy.batch(() => {
      this.cy.elements().remove();
      this.cy.add(elementsOf(picture, placement));
    });
  }

  light(light: Light | undefined): void {
    const lit = new Set(light?.edges.map((edge) => edge.id));

    this.cy.batch(() => {
      for (const edge of this.cy.edges()) {
        edge
          .toggleClass("lit", lit.has(edge.id()))
          .toggleClass("dim", this.dims && lit.size > 0 && !lit.has(edge.id()));
      }
    });
  }

  /** Shows the whole picture if it can be read that way, and otherwise the part around `focus`. */
  frame(focus: string[], smallest?: number): void {
    this.framing = { focus };
    const all = this.bounds(Object.keys(this.shapes));
    const room = this.room();
    if (!all || room.x <= 0) return;
    const fitting = Math.min(1, room.x / all.width, room.y / all.height);
    const legible = this.cy.width() < PHONE.width ? Math.max(PHONE.zoom, Math.min(1, room.x / all.width)) : 1;
    const zoom = Math.max(smallest ?? legible, fitting);
    const wanted = this.bounds(focus) ?? { ...all, width: 0, height: 0 };
    const within = (at: number, start: number, length: number, sight: number): number =>
      length <= sight ? start + length / 2 : Math.min(Math.max(at, start + sight / 2), start + length - sight / 2);
    const sight = room.x / zoom;
    const x = within(leftEdge(wanted, sight, this.worthSeeing) + sight / 2, all.x, all.width, sight);
    const y = within(centreOf(wanted).y, all.y, all.height, room.y / zoom);
    const pan = { x: Math.round(MARGIN.x + room.x / 2 - x * zoom), y: Math.round(MARGIN.y + room.y / 2 - y * zoom) };
    this.cy.stop().viewport({ zoom, pan });
    this.countOutOfSight();
  }

  fit(): void {
    this.frame([], 0);
    this.release();
  }

  /** Slides just far enough to bring these shapes into sight, and not at all if they are. */
  reveal(ids: string[], isInstant = false): void {
    const shape = this.bounds(ids.slice(0, 1));
    if (this.framing) this.framing.focus = ids;
    if (!shape || this.room().x <= 0) return;
    const [zoom, pan] = [this.cy.zoom(), this.cy.pan()];
    const shift = (start: number, length: number, margin: number, size: number): number =>
      Math.max(margin - start, Math.min(0, margin + size - start - length));
    const x = shift(shape.x * zoom + pan.x, shape.width * zoom, MARGIN.x, this.room().x);
    const y = shift(shape.y * zoom + pan.y, shape.height * zoom, MARGIN.y, this.room().y);
    if (Math.hypot(x, y) < 1) return;
    if (isInstant || matchMedia("(prefers-reduced-motion)").matches) this.cy.panBy({ x, y });
    else this.cy.stop().animate({ panBy: { x, y }, duration: 220, easing: "ease-out" });
  }

  zoomBy(factor: number): void {
    this.release();
    const renderedPosition = { x: this.cy.width() / 2, y: this.cy.height() / 2 };
    this.cy.zoom({ level: this.cy.zoom() * factor, renderedPosition });
  }

  panBy(shift: Point): void {
    this.release();
    this.cy.panBy(shift);
  }

  private readonly restyle = (): void => {
    this.cy.style(stylesheet());
  };

  private release(): void {
    this.framing = undefined;
  }

  private onResize(): void {
    const before = this.room();
    this.cy.resize();
    const after = this.room();
    this.events.onRoom(after);
    if (this.framing && (before.x !== after.x || before.y !== after.y)) this.frame(this.framing.focus);
  }

  private room(): Point {
    return { x: this.cy.width() - 2 * MARGIN.x, y: this.cy.height() - MARGIN.y - MARGIN.below };
  }

  private countOutOfSight(): void {
    const { x1, x2, y1, y2 } = this.cy.extent();
    const isOutside = ({ x, y, width, height }: Rectangle): boolean =>
      x > x2 || y > y2 || x + width < x1 || y + height < y1;
    this.events.onOutOfSight(this.cards.filter(isOutside).length);
  }

  private bounds(ids: string[]): Rectangle | undefined {
    const shapes = ids.flatMap((id) => this.shapes[id] ?? []);
    return shapes.length > 0 ? boundsOf(shapes) : undefined;
  }
}

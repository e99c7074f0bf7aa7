import { pointer, select } from "d3-selection";
import { type D3ZoomEvent, type ZoomTransform, zoom, zoomIdentity } from "d3-zoom";
import type { Point, Rectangle } from "../../query/graph/picture.ts";

/** Room round the picture, for the badges and rings that reach past its cards. */
export const MARGIN = 12;
const LARGEST = 2;
/** Zooming in past this asks for more detail. */
const FINER_AT = 1.2;
/** A wheel or a pinch sends many events, and must not rush through every level. */
const STEP_PAUSE_MS = 350;
/** So much of the picture always stays in sight. */
const LEAST_IN_SIGHT = 80;

/** The picture's corner in the pane, and its scale. */
export interface View extends Point {
  k: number;
}

type Size = Pick<Rectangle, "width" | "height">;

export interface CameraEvents {
  onView(view: View): void;
  /** Asks for more detail (1) or less (-1) around a point of the pane. Returns false if there is no such level. */
  onStep(direction: 1 | -1, at: Point, isReal: boolean): boolean;
}

/** Pans and zooms. A zoom changes the level of detail where it can, and the scale only beyond the last level. */
export class Camera {
  view: View = { x: 0, y: 0, k: 1 };
  size: Size = { width: 0, height: 0 };
  private pointed: Point = { x: 0, y: 0 };
  private steppedAt = -Infinity;
  private readonly pane: HTMLElement;
  private readonly events: CameraEvents;
  private readonly gestures = zoom<HTMLElement, unknown>().clickDistance(5);

  constructor(pane: HTMLElement, events: CameraEvents) {
    this.pane = pane;
    this.events = events;
    this.gestures
      .constrain((wanted) => this.allowed(wanted))
      .on("start zoom", ({ type, transform, sourceEvent }: D3ZoomEvent<HTMLElement, unknown>) => {
        const [x, y] = sourceEvent ? pointer(sourceEvent.touches?.[0] ?? sourceEvent, pane) : [];
        if (x !== undefined && y !== undefined) this.pointed = { x, y };
        if (type !== "zoom") return;
        this.view = { x: transform.x, y: transform.y, k: transform.k };
        events.onView(this.view);
      });
    select(pane).call(this.gestures).on("dblclick.zoom", null);
  }

  get middle(): Point {
    return { x: this.pane.clientWidth / 2, y: this.pane.clientHeight / 2 };
  }

  moveTo({ x, y, k }: View): void {
    this.gestures.transform(select(this.pane), zoomIdentity.translate(Math.round(x), Math.round(y)).scale(k));
  }

  /** Puts a point of the picture at a point of the pane. */
  put(point: Point, at: Point, k = this.view.k): void {
    this.moveTo({ x: at.x - point.x * k, y: at.y - point.y * k, k });
  }

  showWhole(): void {
    this.put({ x: this.size.width / 2, y: this.size.height / 2 }, this.middle, this.wholeScale());
  }

  /** Slides just far enough to bring a shape into sight, along each axis on which it fits. */
  reveal(shape: Rectangle): void {
    const { x, y, k } = this.view;
    const shift = (start: number, length: number, sight: number): number =>
      length > sight - 2 * MARGIN + 1 ? 0 : Math.max(MARGIN - start, Math.min(0, sight - MARGIN - start - length));
    const across = shift(shape.x * k + x, shape.width * k, this.pane.clientWidth);
    const down = shift(shape.y * k + y, shape.height * k, this.pane.clientHeight);
    if (across !== 0 || down !== 0) this.moveTo({ x: x + across, y: y + down, k });
  }

  panBy({ x, y }: Point): void {
    this.gestures.translateBy(select(this.pane), x, y);
  }

  zoomBy(factor: number): void {
    this.pointed = this.middle;
    this.steppedAt = -Infinity;
    this.gestures.scaleBy(select(this.pane), factor);
  }

  private wholeScale(): number {
    const { clientWidth, clientHeight } = this.pane;
    const { width, height } = this.size;
    return Math.max(0.02, Math.min(1, (clientWidth - 2 * MARGIN) / width, (clientHeight - 2 * MARGIN) / height));
  }

  private allowed(wanted: ZoomTransform): ZoomTransform {
    const now = this.view;
    const direction = wanted.k > now.k && wanted.k > FINER_AT ? 1 : wanted.k < now.k && now.k <= 1 ? -1 : 0;
    const isReady = performance.now() - this.steppedAt > STEP_PAUSE_MS;
    const steps = direction !== 0 && this.events.onStep(direction, this.pointed, isReady);
    if (steps && isReady) this.steppedAt = performance.now();
    // Full size is a stop on the way, in both directions.
    const [least, most] = [now.k > 1 ? 1 : Math.min(now.k, this.wholeScale()), now.k < 1 ? 1 : LARGEST];
    const k = steps ? now.k : Math.min(most, Math.max(least, wanted.k));
    const corner = (axis: keyof Point, length: number): number => {
      const share = wanted.k === now.k ? 1 : (k - now.k) / (wanted.k - now.k);
      const start = now[axis] + (wanted[axis] - now[axis]) * share;
      return Math.min(2 * this.middle[axis] - LEAST_IN_SIGHT, Math.max(LEAST_IN_SIGHT - length * k, start));
    };
    return zoomIdentity.translate(corner("x", this.size.width), corner("y", this.size.height)).scale(k);
  }
}

import { memo, type PointerEvent, type ReactNode } from "react";
import type { Drawing } from "../../query/graph/detail.ts";
import type { Camera, View } from "./camera.ts";

const LARGEST = { width: 132, height: 108 };
/** So little may be out of sight without a map. */
const SLACK = 8;

const Shapes = memo(function Shapes({ drawing: { picture, placement } }: { drawing: Drawing }): ReactNode {
  return (
    <>
      {picture.boxes.map(({ id }) => (
        <rect key={id} {...placement.shapes[id]} className="fill-line/60" />
      ))}
      {picture.cards.map(({ id, tone }) => (
        <rect key={id} {...placement.shapes[id]} data-tone={tone} className="fill-tone/70" />
      ))}
    </>
  );
});

/** The whole picture, with the part that is in sight. It shows only while some is not. */
export function Minimap({ drawing, camera, view }: { drawing: Drawing; camera: Camera; view: View }): ReactNode {
  const { width, height } = drawing.placement;
  const { x, y, k } = view;
  const sight = { x: -x / k, y: -y / k, width: (2 * camera.middle.x) / k, height: (2 * camera.middle.y) / k };
  if (Math.max(sight.x, sight.y, width - sight.x - sight.width, height - sight.y - sight.height) <= SLACK) return null;
  const scale = Math.min(LARGEST.width / width, LARGEST.height / height);

  function steer({ currentTarget, clientX, clientY, buttons, pointerId }: PointerEvent): void {
    if (buttons !== 1) return;
    currentTarget.setPointerCapture(pointerId);
    const { left, top } = currentTarget.getBoundingClientRect();
    const within = (at: number, length: number): number => Math.min(length, Math.max(0, at / scale));
    camera.put({ x: within(clientX - left, width), y: within(clientY - top, height) }, camera.middle);
  }

  return (
    <div className="floating absolute right-2 bottom-2 origin-bottom-right rounded-lg! p-1.5 max-sm:scale-70">
      <svg
        role="img"
        aria-label="Minimap"
        viewBox={`0 0 ${width} ${height}`}
        width={width * scale}
        height={height * scale}
        className="cursor-pointer touch-none"
        onPointerDown={steer}
        onPointerMove={steer}
      >
        <Shapes drawing={drawing} />
        <rect {...sight} className="fill-accent/10 stroke-accent" strokeWidth={1.5 / scale} />
      </svg>
    </div>
  );
}

import { type ReactNode, useMemo, useState } from "react";
import { Refusal } from "../../model/refusal.ts";
import { download } from "../share/download.ts";
import { CopyButton } from "../ui/Copyable.tsx";
import { Icon } from "../ui/Icon.tsx";
import { ProblemView } from "../ui/Status.tsx";
import { type Problem, problemOf } from "../worker/protocol.ts";
import { type Figure, useFigure, withoutValues } from "./figure.ts";
import { type Svg, svgOf } from "./svg.tsx";
import { dotOf, mermaidOf } from "./text-formats.ts";

/** A browser draws nothing on a canvas beyond its limits, and these are within every one's. */
const CANVAS = { side: 16_000, area: 16_000_000 };

function dataUrlOf({ text }: Svg): string {
  return `data:image/svg+xml,${encodeURIComponent(text)}`;
}

async function pngOf(svg: Svg): Promise<Blob> {
  const { width, height } = svg;
  const scale = Math.min(2, CANVAS.side / Math.max(width, height), Math.sqrt(CANVAS.area / (width * height)));
  if (scale < 0.6) {
    throw new Refusal(
      "This picture is too large to read as a PNG.",
      "Take the SVG, or fold or filter the graph first.",
    );
  }
  const image = Object.assign(new Image(), { src: dataUrlOf(svg) });
  await image.decode();
  const canvas = new OffscreenCanvas(Math.floor(width * scale), Math.floor(height * scale));
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

function Formats({ figure, svg }: { figure: Figure; svg: Svg }): ReactNode {
  const [problem, setProblem] = useState<Problem>();
  const files = { SVG: async () => new Blob([svg.text], { type: "image/svg+xml" }), PNG: () => pngOf(svg) };
  return (
    <>
      <div className="my-3 flex flex-wrap gap-2">
        {Object.entries(files).map(([format, make]) => (
          <button
            key={format}
            type="button"
            aria-label={`Download ${format}`}
            className="button"
            onClick={() =>
              make().then(
                (file) => download(`whyplan.${format.toLowerCase()}`, file),
                (error: unknown) => setProblem(problemOf(error)),
              )
            }
          >
            <Icon name="download" /> {format}
          </button>
        ))}
        <CopyButton text={mermaidOf(figure)} label="Copy Mermaid" />
        <CopyButton text={dotOf(figure)} label="Copy DOT" />
      </div>
      {problem && <ProblemView problem={problem} />}
      <img
        src={dataUrlOf(svg)}
        alt="The graph as it is exported"
        className="mt-3 max-h-96 w-full rounded-lg border border-line bg-white object-scale-down"
      />
    </>
  );
}

export function PictureTab(): ReactNode {
  const shown = useFigure(({ figure }) => figure);
  const drawn = useMemo(() => {
    const figure = shown && { ...shown, picture: withoutValues(shown.picture) };
    return figure?.picture.cards.length ? { figure, svg: svgOf(figure) } : undefined;
  }, [shown]);
  return (
    <>
      <p className="text-muted">The graph as you have folded and filtered it. It holds names, and no values.</p>
      {drawn ? (
        <Formats {...drawn} />
      ) : (
        <p className="py-10 text-center text-muted">This view has no graph to export.</p>
      )}
    </>
  );
}

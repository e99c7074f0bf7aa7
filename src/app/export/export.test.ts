import { instance } from "@viz-js/viz";
import { expect, test } from "vitest";
import { fitted } from "../../query/graph/fit.ts";
import { svgOf } from "./svg.tsx";
import { dotOf, mermaidOf } from "./text-formats.ts";

const HOSTILE = String.raw`a"] \N &lt; <script>|x; }`;

function figureWith(text) {
  const card = (id) => ({
    ...{
      id,
      box: "b0",
      caption: "type",
      title: text,
      name: text,
      short: text,
      kind: "data",
      action: "update",
      tone: "update",
    },
    ...{ counts: [{ action: "update", count: 1 }], size: 1, instance: 0 },
  });
  const picture = {
    cards: [card("c0"), card("c1")],
    boxes: [{ id: "b0", title: text, group: "g" }],
    edges: [{ id: "e0", from: "c0", to: "c1", style: "value", label: text }],
    impliedEdges: 0,
    omittedEdges: 3,
    labelled: true,
  };
  return { title: text, picture, placement: fitted(picture, { x: 900, y: 600 }, "full").placement };
}

const svgText = (figure) => svgOf(figure).text;

test("Graphviz reads a name back as the text that it was", async () => {
  const svg = (await instance()).renderString(dotOf(figureWith(HOSTILE)), { format: "svg" });
  const drawn = [...svg.matchAll(/<text [^>]*>(a&quot;.*?) ?<\/text>/g)].map(([, text]) => text);
  // The box, two cards and the edge, after the caption.
  expect(drawn.slice(1)).toEqual(Array(4).fill(String.raw`a&quot;] \N &amp;lt; &lt;script&gt;|x; }`));
});

test("a name adds no element to an SVG, and no syntax to Mermaid", () => {
  const tags = (text) => new Set(svgText(figureWith(text)).match(/<\/?\w+|[\w-]+="|"[^ >]?>/g));
  expect(tags(HOSTILE)).toEqual(tags("plain"));
  expect(svgText(figureWith(HOSTILE))).not.toMatch(/a"\]|&lt;/);
  const syntax = (text) => mermaidOf(figureWith(text)).match(/["[\]|<>{}\n]/g);
  expect(syntax(HOSTILE)).toEqual(syntax("plain"));
});

test("a picture says what it leaves out", () => {
  for (const write of [svgText, mermaidOf, dotOf]) expect(write(figureWith("plan"))).toContain("3 edges left out");
});

test("an SVG has real colours, and nothing that only the page understands", () => {
  const svg = svgText(figureWith("plan"));
  expect(svg).toContain('stroke="#d17106"');
  expect(svg).not.toMatch(/var\(|class|data-|aria-|undefined|NaN/);
});

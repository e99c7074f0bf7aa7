/** Lines closer than this cannot be told apart, in pixels. */
const APART = 3;

function stretchesOf({ from, to, points }) {
  return points.slice(1).map((end, at) => {
    const start = points[at];
    const [along, across] = start.y === end.y ? ["x", "y"] : ["y", "x"];
    const [low, high] = [start[along], end[along]].sort((a, b) => a - b);
    return { from, to, along, across, low, high, at: end[across], isSlanted: start[across] !== end[across] };
  });
}

function passesThrough({ along, across, low, high, at }, card) {
  const size = { x: card.width, y: card.height };
  const isLevel = at > card[across] - 1 && at < card[across] + size[across] + 1;
  return isLevel && high > card[along] + 0.5 && low < card[along] + size[along] - 0.5;
}

const runTogether = (a, b) =>
  a.along === b.along && Math.abs(a.at - b.at) < APART && Math.min(a.high, b.high) - Math.max(a.low, b.low) > 0;

/**
 * Counts the edges that cannot be followed. `cards` are rectangles, and `edges` have `from`, `to` and `points`.
 * Edges that run together are one line, and a line may have several sources or several targets, but not both.
 */
export function faultsOf(cards, edges) {
  const stretches = edges.map(stretchesOf);
  const lines = edges.map((_, at) => new Set([at]));
  for (const [a, own] of stretches.entries()) {
    for (let b = 0; b < a; b++) {
      if (lines[a] === lines[b] || !own.some((one) => stretches[b].some((other) => runTogether(one, other)))) continue;
      const line = new Set([...lines[a], ...lines[b]]);
      for (const member of line) lines[member] = line;
    }
  }
  const ends = (line, end) => new Set([...line].map((member) => edges[member][end])).size;
  return {
    overlapping: lines.filter((line) => ends(line, "from") > 1 && ends(line, "to") > 1).length,
    throughCards: stretches.filter((own) =>
      own.some((one) => one.isSlanted || cards.some((card) => passesThrough(one, card))),
    ).length,
  };
}

/** Runs in the page. It reads the drawing back from the SVG, so it checks what the reader sees. */
function readDrawing() {
  const pane = document.querySelector("[aria-label=Graph] svg");
  const sight = pane.getBoundingClientRect();
  const isInside = (inner, outer) =>
    inner.left > outer.left - 1 &&
    inner.right < outer.right + 1 &&
    inner.top > outer.top - 1 &&
    inner.bottom < outer.bottom + 1;
  const frames = [...pane.querySelectorAll("[data-frame]")];
  const cards = frames.map((frame) => {
    const { e: x, f: y } = frame.parentNode.transform.baseVal[0].matrix;
    return { x, y, width: frame.width.baseVal.value, height: frame.height.baseVal.value };
  });
  const edges = [...pane.querySelectorAll("[data-edge]")].map((path) => {
    const [from, to] = path.dataset.edge.split("_");
    // The start, each corner and the end.
    const corners = path.getAttribute("d").matchAll(/(?:[MQ]|L(?=[^Q]*$))(\S+) (-?[\d.]+)/g);
    return { from, to, points: [...corners].map(([, x, y]) => ({ x: Number(x), y: Number(y) })) };
  });
  const isIllegible = (text, frame) =>
    Number.parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a < 11.99 ||
    text.getBoundingClientRect().right > frame.getBoundingClientRect().right + 1;
  const texts = (frame) => [...frame.parentNode.querySelectorAll("text")];
  return {
    cards,
    edges,
    outOfSight: frames.filter((frame) => !isInside(frame.getBoundingClientRect(), sight)).length,
    illegible: frames.flatMap((frame) => texts(frame).filter((text) => isIllegible(text, frame))).length,
    nameless: frames.filter((frame) => texts(frame).length === 0).length,
  };
}

/** How much the graph on a page draws, and all that is wrong with it. */
export async function inspectGraph(page) {
  const { cards, edges, ...faults } = await page.evaluate(readDrawing);
  return { cards: cards.length, edges: edges.length, faults: { ...faultsOf(cards, edges), ...faults } };
}

// Compares whyplan's apply order with the graph that `terraform graph -plan` prints.

const QUOTED = String.raw`"((?:[^"\\]|\\.)*)"`;

function edgesIn(dot) {
  const nameOf = (text) =>
    text
      .replaceAll('\\"', '"')
      .replace("[root] ", "")
      .replace(/\(destroy deposed \w+\)/, "(destroy)");
  const edges = new Map();
  for (const [, from, to] of dot.matchAll(new RegExp(`${QUOTED} -> ${QUOTED}`, "g")))
    edges.set(nameOf(from), [...(edges.get(nameOf(from)) ?? []), nameOf(to)]);
  return edges;
}

function reachedFrom(start, next) {
  const reached = new Set(next(start));
  for (const node of reached) for (const other of next(node)) reached.add(other);
  return reached;
}

/**
 * whyplan orders groups of instances. One group must wait for another, directly or not, exactly when some instance of
 * the first waits for some instance of the second in the real graph.
 */
export function orderDifferences(stack, { operations, waitsFor, cycle }, { graph, graphError }) {
  const hasCycle = /Cycle/.test(graphError ?? "");
  if (hasCycle || cycle)
    return hasCycle === Boolean(cycle) ? [] : [hasCycle ? "missed a cycle" : "reported a false cycle"];
  if (graphError) return [`the CLI gave no graph: ${graphError}`];
  const edges = edgesIn(graph);
  const nodesOf = ({ step, instances }) =>
    instances.map((at) => stack.instances[at].address + (step === "delete" ? " (destroy)" : ""));
  return operations.flatMap((operation, at) => {
    const real = new Set(nodesOf(operation).flatMap((node) => [...reachedFrom(node, (from) => edges.get(from) ?? [])]));
    const claimed = reachedFrom(at, (from) => waitsFor[from]);
    return operations.flatMap((other, position) => {
      const waits = nodesOf(other).some((node) => real.has(node));
      if (position === at || waits === claimed.has(position)) return [];
      return `${nodesOf(operation)[0]} ${waits ? "also waits" : "does not wait"} for ${nodesOf(other)[0]}`;
    });
  });
}

import { forcesReplacement } from "../../explain/causes/spread.ts";
import type { Reason } from "../../explain/reasons/reason.ts";
import type { Hop } from "../../language/evaluate/term.ts";
import type { ResourceInstance } from "../../language/module-tree.ts";
import { remember } from "../../model/collections.ts";
import type { Link, Hop as ShownHop, Source } from "../../model/link.ts";
import type { Path } from "../../model/path.ts";
import type { SecretFlow } from "../../secrets/flow/index.ts";
import type { Masker } from "../../secrets/masker.ts";
import type { Secrets } from "../../secrets/secrets.ts";
import type { Excerpts } from "./excerpts.ts";

/** The Review's links, with each source and each route stored once. */
export class Links {
  readonly links: Link[] = [];
  readonly sources: Source[] = [];
  readonly routes: ShownHop[][] = [];
  private readonly linkIndexes = new Map<Reason, number>();
  private readonly groupIndexes = new Map<string, number>();
  private readonly groupsByArray = new WeakMap<ResourceInstance[], { id: number; instances: number[] }>();
  private readonly sourceIndexes = new Map<string, number>();
  private readonly routeIndexes = new Map<string, number>();
  private readonly shownHops = new Map<Hop, { id: number; hop: ShownHop }>();
  private readonly secrets: Secrets;
  private readonly masker: Masker;
  private readonly excerpts: Excerpts;
  private readonly flow: SecretFlow;

  constructor(secrets: Secrets, masker: Masker, excerpts: Excerpts, flow: SecretFlow) {
    this.flow = flow;
    this.secrets = secrets;
    this.masker = masker;
    this.excerpts = excerpts;
  }

  add(reason: Reason): void {
    const { kind, to, into, source, route, evidence, wait, waiter, hiddenBy, edit } = reason;
    const link: Link = { kind, to: to.index, into: this.safePath(to, into), evidence };
    if (source) link.source = this.source(source.resources, source.path);
    if (route.length > 0) link.route = this.route(route);
    if (forcesReplacement(reason)) link.forces = true;
    if (wait) link.wait = wait;
    if (waiter) link.waiter = waiter;
    if (hiddenBy) link.hiddenBy = hiddenBy;
    if (edit) link.edit = edit;
    this.linkIndexes.set(reason, this.links.push(link) - 1);
  }

  /** Records that a cause arrives along `reason`. */
  connect(cause: string, reason: Reason, previous: Reason | undefined): void {
    const link = this.links[this.linkIndexes.get(reason) ?? -1];
    if (!link) return;
    link.back ??= {};
    link.back[cause] = (previous && this.linkIndexes.get(previous)) ?? -1;
  }

  source(resources: ResourceInstance[], path: Path): number {
    const { id, instances } = remember(this.groupsByArray, resources, () => {
      const indexes = resources.map((resource) => resource.index).sort((a, b) => a - b);
      return { id: remember(this.groupIndexes, indexes.join(), () => this.groupIndexes.size), instances: indexes };
    });
    const safePath = resources[0] ? this.safePath(resources[0], path) : [];
    return remember(
      this.sourceIndexes,
      `${id} ${safePath.join("\0")}`,
      () => this.sources.push({ instances, path: safePath }) - 1,
    );
  }

  private safePath(resource: ResourceInstance, path: Path): Path {
    return this.masker.safePath(path, this.secrets.placesOf(resource.block));
  }

  route(hops: Hop[]): number {
    const shown = hops.map((hop) =>
      remember(this.shownHops, hop, () => ({
        id: this.shownHops.size,
        hop: {
          name: this.secrets.scrubber.scrub(this.flow.publicReference(hop.name, hop.place), true),
          excerpt: this.excerpts.add(hop.place),
        },
      })),
    );
    return remember(
      this.routeIndexes,
      shown.map(({ id }) => id).join(),
      () => this.routes.push(shown.map(({ hop }) => hop)) - 1,
    );
  }
}

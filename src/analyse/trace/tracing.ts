import type { Path } from "../../model/path.ts";
import type { Value } from "../../model/value.ts";
import type { Dependencies } from "../dependencies/index.ts";
import type { Estate, Subject } from "../estate.ts";
import { World } from "../evaluate/world.ts";
import { Proof } from "../proof/proof.ts";
import type { Reason } from "./reason.ts";
import { Walker } from "./walk.ts";

/** What the steps of tracing one plan share. */
export class Tracing {
  readonly estate: Estate;
  readonly dependencies: Dependencies;
  readonly after: World;
  readonly before: World;
  /** Set when there is an earlier configuration to compare with. */
  readonly proof?: Proof;
  readonly everything = new Walker(false);
  readonly pending = new Walker(true);
  /** Values that whyplan worked out behind an unknown. */
  readonly workedOut = new Map<Subject, { path: Path; value: Value }[]>();
  /** Why a data source's arguments differ from last time, which its readers inherit. */
  readonly argumentChanges = new Map<Subject, Reason[]>();
  /** How many data sources are being looked behind, one through another. */
  dataDepth = 0;

  constructor(estate: Estate, dependencies: Dependencies, isSensitive: World["isSensitive"]) {
    this.estate = estate;
    this.dependencies = dependencies;
    this.after = new World(estate, "after", isSensitive);
    this.before = new World(estate, "before", isSensitive);
    const { earlier, configuration } = estate.plan;
    if (typeof earlier === "object" && configuration.fromSource) this.proof = new Proof(estate, earlier);
  }

  /** For each reference in an argument, the changing instances that it reads. */
  sourcesOf(subject: Subject, name: string): Subject[][] {
    const term = this.after.argument(subject, name);
    return term ? this.pending.walk(term).reaches.map(({ subjects }) => subjects) : [];
  }
}

// Predicts the plan of a folder, from a plan or a state.

import { analyse, type OptionalParts } from "../analyse/index.ts";
import { constantExpression, constantValue } from "../model/constants.ts";
import type { Arguments } from "../model/expression.ts";
import type { InputFile, Plan, ReadingProblem } from "../model/plan.ts";
import { Refusal, SyntaxRefusal } from "../model/refusal.ts";
import { FORMAT_VERSION, type Review } from "../model/review.ts";
import type { Earlier, SourceFolder, Sources } from "../model/sources.ts";
import { sameValue } from "../model/value.ts";
import { type Prediction, Predictor, type Scenario } from "../predict/index.ts";
import { readPlans } from "../read/index.ts";
import { assignedVariables, type GivenVariables, type VariableOption } from "../read/source/assigned.ts";
import { lockFileIn } from "../read/source/lock-file.ts";
import type { ParsedFiles } from "../read/source/module.ts";
import { servedFiles } from "../read/source/served.ts";
import { loadParser } from "../read/source/syntax.ts";
import { UNIT_FILE } from "../read/source/terragrunt.ts";
import { readModuleTree } from "../read/source/tree.ts";
import { WatchedFolder } from "../read/source/watched.ts";
import { asRefusal } from "./input.ts";

export interface PreviewSettings extends GivenVariables {
  replace?: string[];
  targets?: string[];
  /** `terraform.workspace`, where the plan does not record it. */
  workspace?: string;
  /** Gives the module of a Terragrunt unit whose `source` is not a local folder. */
  download?(source: string): SourceFolder | undefined;
  /** Goes on without the variables that nothing sets. What reads them is then unsure. */
  allowsUnset?: boolean;
  /** The files and options give all that the plan was made with, so a variable that they do not set takes its default. */
  setsAllVariables?: boolean;
  /** The earlier configuration of the plan that will be predicted. It is given that plan without its instances. */
  earlierOf?(plan: Plan): Promise<Earlier | undefined>;
}

/** The one plan or state that a prediction can start from. */
export async function startOf(file: InputFile, sources?: SourceFolder): Promise<Plan> {
  const [plan, other] = await readPlans(file, sources).catch((error) => Promise.reject(asRefusal(error)));
  const { name } = file;
  if (!plan || other)
    throw new Refusal(
      `${name} holds ${plan ? "several plans" : "no plan"}.`,
      "A prediction starts from one plan or state.",
    );
  if (plan.input !== "printed-plan") return plan;
  throw new Refusal(
    "A printed plan leaves out most of what exists, so a prediction cannot start from it.",
    "Give a saved plan, plan JSON or the state:",
    ["terraform state pull > current.tfstate"],
  );
}

/** Predicts one folder again and again. Each time, it parses only the files that differ and predicts only what they reach. */
export class Preview {
  private readonly base: Plan;
  private readonly settings: PreviewSettings;
  private readonly parsedFiles: ParsedFiles = new Map();
  private predictor?: Predictor;
  private last?: Prediction;
  private files?: WatchedFolder;
  /** What the last prediction's functions and data sources have read. */
  private served?: WatchedFolder;

  constructor(base: Plan, settings: PreviewSettings = {}) {
    // Only a saved plan records its workspace.
    this.base = base.workspace ? base : { ...base, workspace: settings.workspace ?? "default" };
    this.settings = settings;
  }

  /** Throws a `Refusal` for a syntax error, or for a variable without a value. */
  async predict(given: SourceFolder, more: Pick<Scenario, "replace" | "readsLike"> = {}): Promise<Plan> {
    await loadParser();
    const files = new WatchedFolder(given);
    this.files = files;
    const { base, settings } = this;
    const isUnit = files.list(".").includes(UNIT_FILE);
    const root = isUnit ? (await import("./terragrunt.ts")).editedUnit(base, files, settings.download) : files;
    const { sources, problems, served } = this.read(root);
    const { configuration, folder, lockFile } = sources;
    const planned = { ...base, configuration, folder, lockFile, input: "saved-plan" as const, problems: [] };
    const earlier = await settings.earlierOf?.(planned);
    const before = typeof earlier === "object" ? this.earlierScenario(earlier) : undefined;
    const assigned = this.assignments(sources, before);
    const { replace, targets } = settings;
    this.predictor ??= new Predictor(base, before);
    const last = this.last?.scenario;
    const readsLike =
      this.served && served.repeats(this.served) ? (last?.readsLike ?? { folder: last?.folder }) : undefined;
    this.last = this.predictor.predict(
      { ...sources, assignmentOf: (name) => assigned.get(name), replace, targets, readsLike, ...more },
      this.last,
    );
    this.served = served;
    return Object.assign(this.last.plan(), { earlier, problems });
  }

  async review(files: SourceFolder, parts: OptionalParts = {}): Promise<Review> {
    try {
      const plan = await this.predict(files);
      performance.mark("whyplan:planned");
      const stacks = [analyse(plan, parts)];
      return { formatVersion: FORMAT_VERSION, stacks, detail: { omitted: [], unreadable: [] } };
    } catch (error) {
      throw asRefusal(error);
    }
  }

  /** Whether a file that the last prediction read has changed since. */
  isOutdated(): boolean {
    return this.files?.hasChanged() ?? true;
  }

  /** From the root module's folder. */
  foldersRead(): string[] {
    return this.files?.folders() ?? [];
  }

  private read(files: SourceFolder): { sources: Sources; problems: ReadingProblem[]; served: WatchedFolder } {
    const { base, parsedFiles } = this;
    const readsTofu =
      base.tool === "opentofu" ||
      (base.input === "state" && files.list(".").some((name) => /\.tofu(\.json)?$/.test(name)));
    const similar = this.last?.scenario.configuration ?? base.configuration;
    const { configuration, problems } = readModuleTree(files, {
      readsTofu,
      saved: base.configuration,
      similar,
      parsedFiles,
    });
    // What Terraform has planned is no error, even if whyplan cannot parse all of it.
    const error = problems.find(
      ({ at, message }) => at && !base.problems.some((known) => known.message === message),
    )?.at;
    if (error) throw new SyntaxRefusal(error);
    const lockFile = lockFileIn(files);
    const served = new WatchedFolder(servedFiles(configuration, files));
    return { sources: { configuration, folder: served, lockFile: () => lockFile }, problems, served };
  }

  private earlierScenario(earlier: Sources): Scenario {
    if (earlier.variables) return earlier;
    const applies = (option: VariableOption): boolean =>
      "path" in option || earlier.configuration.variables.has(option.name);
    const read = (path: string): Uint8Array | undefined => earlier.folder?.read(path) ?? this.files?.read(path);
    const assigned = assignedVariables(
      earlier,
      { ...this.settings, options: this.settings.options?.filter(applies) },
      read,
    );
    return { ...earlier, assignmentOf: (name) => assigned.get(name) };
  }

  /** A variable that nothing sets keeps the plan's value, unless the earlier configuration shows where that came from. */
  private assignments(sources: Sources, before: Scenario | undefined): Arguments {
    const assigned = assignedVariables(sources, this.settings, (path) => this.files?.read(path));
    const unset: string[] = [];
    for (const [name, declared] of sources.configuration.variables) {
      const [planned, own] = [this.base.variables.get(name), assigned.get(name)];
      // Plan JSON lists defaults among the given values.
      const oldDefault = constantValue(this.base.configuration.variables.get(name)?.default);
      const wasDefault = this.base.input === "plan-json" && oldDefault !== undefined && sameValue(oldDefault, planned);
      const isKept = own
        ? own.kind === "references"
        : !this.settings.setsAllVariables && !before?.assignmentOf?.(name) && !(wasDefault && declared.default);
      if (isKept && planned !== undefined) assigned.set(name, constantExpression(planned));
      if (!assigned.has(name) && !declared.default && !declared.ephemeral) unset.push(name);
    }
    if (unset.length === 0 || this.settings.allowsUnset) return assigned;
    throw new Refusal(
      `No value is given for ${unset.map((name) => `var.${name}`).join(", ")}.`,
      `Set ${unset.length > 1 ? "each" : "it"} with --var NAME=VALUE, with --var-file FILE, or in terraform.tfvars.`,
    );
  }
}

import type { FoundCause } from "../../explain/causes/index.ts";
import { editOf } from "../../explain/causes/intents.ts";
import { candidatesOf, guessedCertainty } from "../../explain/guess/candidates.ts";
import { diagnosisOf } from "../../explain/proof/diagnosis.ts";
import type { Naming } from "../../explain/reasons/reason.ts";
import type { Group, Root } from "../../explain/reasons/root.ts";
import type { Tracing } from "../../explain/reasons/tracing.ts";
import { settingBehind } from "../../explain/trace/provider-settings.ts";
import { supportingEdits } from "../../explain/trials/supporting.ts";
import { isUpgrade } from "../../explain/trials/trials.ts";
import type { Edit } from "../../language/edits/edit.ts";
import { isManaged } from "../../language/module-tree.ts";
import type { Cause, Certainty } from "../../model/cause.ts";
import { unique, uniqueBy } from "../../model/collections.ts";
import { constantValue } from "../../model/constants.ts";
import { digest } from "../../model/digest.ts";
import { lineOf } from "../../model/lines.ts";
import { formatPath } from "../../model/path.ts";
import { wordsOf } from "../../model/printable/words.ts";
import { SENSITIVE, type Shown } from "../../model/shown.ts";
import { isEmpty, scalarText, type Value } from "../../model/value.ts";
import { withoutLogin } from "../../secrets/credentials.ts";
import type { Masker } from "../../secrets/masker.ts";
import type { Secrets } from "../../secrets/secrets.ts";
import type { SourceSecrets } from "../../secrets/source.ts";
import { extentOf, withServants } from "./cause-blocks.ts";
import { entriesOf, entryOf, valuesOf } from "./cause-values.ts";
import { shownEdits } from "./edits.ts";
import type { Excerpts } from "./excerpts.ts";
import { suggestsSecret } from "./secret-hints.ts";
import { editedWords, wordsOfValue } from "./unprinted.ts";
import { keptBy, linesInModule } from "./upgrade.ts";

type Detail = Cause["detail"];
/** Where a cause starts, and how sure that is. */
type CauseStart = Pick<Cause, "certainty" | "origins" | "edited"> & { detail: Partial<Detail> };

const MAX_ORIGINS = 30;
const MAX_SHOWN_CANDIDATES = 4;
const CERTAINTIES: Certainty[] = ["proved", "only", "likely"];

/** The provider's setting that every root of a cause comes through, if there is one. */
function settingOf(group: Group): string | undefined {
  const [name, ...others] = unique(
    group.map(({ reason }) => settingBehind(reason.to, String(reason.into[0]))?.path[0]),
  );
  return others.length === 0 ? name?.toString() : undefined;
}

export class Causes {
  /** The edits that some cause comes from. */
  readonly usedEdits = new Set<Edit>();
  /** Each id that is taken, with the last that was derived from it. Thousands of causes can have one identity. */
  private readonly ids = new Map<string, string>();
  private readonly tracing: Tracing;
  private readonly secrets: Secrets;
  private readonly source: SourceSecrets;
  private readonly masker: Masker;
  private readonly excerpts: Excerpts;

  constructor(tracing: Tracing, secrets: Secrets, source: SourceSecrets, masker: Masker, excerpts: Excerpts) {
    this.tracing = tracing;
    this.secrets = secrets;
    this.source = source;
    this.masker = masker;
    this.excerpts = excerpts;
  }

  describe({ group, arrivals }: FoundCause): Cause {
    const [first] = group;
    const reached = new Set(Array.from(arrivals.keys(), (reason) => reason.to));
    // What lies behind a read that this very cause defers is not reached directly.
    const isIndirect = ({ chosen, start }: Root): boolean =>
      !!start.isSeenElsewhere || (!!chosen?.through && reached.has(chosen.through));
    const direct = group
      .filter((root) => isManaged(root.reason.to) && !isIndirect(root))
      .map(({ reason }) => reason.to);
    const showsValues = !suggestsSecret(group, this.secrets, this.source, this.tracing.tree.plan);
    const entry = entryOf(group, (place) => this.source.touches(place));
    const named = this.named(entry?.collection ?? first.naming);
    const { detail, ...start } = this.startOf(group, showsValues);
    const step = first.start.attribution?.step;
    const entries = entry?.entries ?? entriesOf(group);
    const entryName = (text: string): string => {
      const masked = this.masker.text(this.scrub(text));
      return this.source.printed.text(masked, editedWords(new Set(), showsValues ? wordsOf(masked) : undefined));
    };
    return {
      id: this.idOf(named.inFile === undefined ? first.naming.identity : `file ${named.name} ${named.inFile}`),
      roots: unique(direct.sort((a, b) => a.index - b.index).map(({ instance }) => instance.address)),
      ...start,
      detail: {
        kind: first.naming.kind,
        ...named,
        ...this.values(first, showsValues),
        ...extentOf(group),
        change: entry?.change,
        entries: entries && { added: entries.added.map(entryName), removed: entries.removed.map(entryName) },
        setting: settingOf(group),
        other: first.naming.other,
        diagnosis: this.diagnosed(first),
        keeping: step && isUpgrade(step) ? keptBy(this.tracing, step, [...reached], this.masker) : undefined,
        ...detail,
      },
    };
  }

  /** Anyone can write a commit's subject, and paste a secret into it. */
  private diagnosed({ reason, start }: Root): Detail["diagnosis"] {
    const found = diagnosisOf(this.tracing.proof, reason, start);
    const commit = found?.commit && { ...found.commit, subject: this.masker.text(this.scrub(found.commit.subject)) };
    return found && { ...found, commit };
  }

  private scrub(text: string): string {
    return this.secrets.scrubber.scrub(text, true);
  }

  private named({ kind, name, owner, inFile }: Naming): Pick<Detail, "name" | "owner" | "inFile"> {
    const path = inFile ? this.source.publicPathIn(name, inFile) : [];
    const shown = /^(value|keys|unset|file)$/.test(kind) ? this.scrub(name) : name;
    return { name: shown, owner, inFile: path.length > 0 ? this.scrub(formatPath(path)) : undefined };
  }

  private startOf(group: Group, showsValues: boolean): CauseStart {
    const { proof, tree } = this.tracing;
    const attributions = group.flatMap(({ start }) => start.attribution ?? []);
    const own = unique(attributions.flatMap(({ edits }) => edits));
    const step = attributions.find((one) => one.step)?.step;
    const certainty = CERTAINTIES.find((level) => attributions.some((one) => one.certainty === level));
    const { earlier } = tree.plan;
    if (!proof)
      return typeof earlier === "string"
        ? { ...this.guessed(group, showsValues, { untied: earlier }), edited: null }
        : this.guessed(group, showsValues);
    const edits = unique([
      ...own,
      ...own.flatMap((edit) => (proof.trials.stepOf(edit) === edit ? supportingEdits(proof, edit) : [])),
    ]);
    for (const edit of edits) this.usedEdits.add(edit);
    const lines = shownEdits(edits, proof, this.excerpts, { showsValues });
    const clear = group.every(({ start }) => start.attribution?.clear) ? attributions[0]?.clear : undefined;
    const why = own.length > 0 ? "variable" : (attributions.find((one) => one.untied)?.untied ?? "unconfirmed");
    const untied = lines.length > 0 || clear ? undefined : why;
    const edited = untied ? null : lines.map(({ file, line }) => ({ file, line }));
    const detail = {
      untied,
      cleared: clear?.basis,
      edits: lines.length > 0 ? withServants(lines, own) : undefined,
      ...this.upgraded(group),
    };
    if (!certainty || (lines.length === 0 && !step)) return { ...this.guessed(group, showsValues, detail), edited };
    const isFirst = ({ edits: all }: (typeof lines)[number]): number => Number(all.some((edit) => edit === own[0]));
    const origins = lines.toSorted((a, b) => isFirst(b) - isFirst(a)).map(({ origin }) => origin);
    // The edited line is shown before and after, and a module's source may hold credentials.
    const shown = lines.find(isFirst)?.detail.after;
    return {
      certainty,
      origins,
      edited,
      detail: { ...detail, excerpt: step ? shown : this.excerpts.add(group[0].naming.place) },
    };
  }

  private guessed(group: Group, showsValues: boolean, detail: Partial<Detail> = {}): CauseStart {
    const all = candidatesOf(group);
    const certainty = guessedCertainty(group, all);
    const others = certainty === "likely" ? all.slice(1) : [];
    // A reference inside an installed module is the least likely line of all, so it is only counted.
    const worthNaming = others.filter(({ hop, place }) => !(hop && place?.file.path.startsWith(".terraform/")));
    const shown = worthNaming.length > 0 ? worthNaming : others.slice(0, 1);
    const candidates = shown.slice(0, MAX_SHOWN_CANDIDATES).map(({ naming, place, hop }) => ({
      ...this.named(hop ? { ...naming, name: this.source.flow.publicReference(hop.name, place) } : naming),
      isReference: hop ? (true as const) : undefined,
      excerpt: this.excerpts.addLines(place),
    }));
    const origins = uniqueBy(
      (certainty === "likely" ? all : all.slice(0, 1)).flatMap(({ place }) => (place ? lineOf(place) : [])),
    ).slice(0, MAX_ORIGINS);
    const moreCandidates = others.length - candidates.length || undefined;
    // A line that is only likely may not have changed at all.
    const isSure = showsValues && certainty === "only";
    const excerpt = this.excerpts.add(
      all[0]?.place,
      editedWords(new Set(), isSure ? wordsOfValue(all[0]?.place) : undefined),
    );
    return {
      certainty,
      origins,
      detail: { excerpt, candidates: candidates.length > 0 ? candidates : undefined, moreCandidates, ...detail },
    };
  }

  /** The versions of an upgrade, and which of a module's own changed lines reach which blocks. */
  private upgraded(group: Group): Partial<Detail> {
    const step = group[0].start.attribution?.step;
    if (!step || !group[0].naming.kind.endsWith("upgrade")) return {};
    const versionOf = (side: Edit["before"]): string | undefined => scalarText(constantValue(side?.expression));
    const [from, to] = isUpgrade(step) ? [step.from, step.to] : [versionOf(step.before), versionOf(step.after)];
    return {
      versions: from && to ? [this.version(from), this.version(to)] : undefined,
      inModule: linesInModule(group, this.excerpts),
    };
  }

  /** A module's version may be its whole address, with a login in it. */
  private version(text: string): string {
    return this.masker.text(withoutLogin(this.scrub(text)));
  }

  private idOf(identity: string): string {
    const first = `c${digest(this.scrub(identity), 7)}`;
    let id = this.ids.get(first) ?? first;
    while (this.ids.has(id)) id = `c${digest(id, 7)}`;
    this.ids.set(id, id).set(first, id);
    return id;
  }

  /** Beside what Terraform prints, they hold only the words in which the two differ. */
  private values(root: Root, showsValues: boolean): Pick<Detail, "before" | "after"> {
    const raw = valuesOf(root);
    const [before, after] = [this.shown(root, raw.before), this.shown(root, raw.after)];
    const edit = editOf(root);
    const isEdited =
      showsValues &&
      [edit?.before, edit?.after].every((side) => scalarText(constantValue(side?.expression)) !== undefined);
    const edited = isEdited ? editedWords(wordsOf(before), wordsOf(after)) : undefined;
    const { printed } = this.source;
    return { before: before && printed.value(before, edited), after: after && printed.value(after, edited) };
  }

  private shown(root: Root, value: Value | undefined): Shown | undefined {
    if (value === undefined) return undefined;
    const { reason, start } = root;
    const edit = editOf(root);
    const isMasked = [edit?.before?.place, edit?.after?.place].some((place) => place && this.source.touches(place));
    if ((start.sensitive || isMasked) && !isEmpty(value)) return SENSITIVE;
    const { resource, path } = start.heldBy ?? { resource: reason.to, path: reason.into };
    // Whether a secret map has a key is itself a secret.
    if ((this.secrets.placesOf(resource.block).reach(path) ?? path.length) < path.length) return SENSITIVE;
    // A value from inside a JSON string, or one that was worked out, was not searched with the plan's own.
    this.secrets.collectUnmarked(value, "");
    return this.masker.mask(
      value,
      this.secrets.placesOf(resource.block).at(path),
      String(path.findLast((step) => typeof step === "string")),
    );
  }
}

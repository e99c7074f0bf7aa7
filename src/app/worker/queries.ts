import { lazy, recent, remember } from "../../model/collections.ts";
import type { Path } from "../../model/path.ts";
import type { Stack } from "../../model/review.ts";
import type { Opened } from "../../open/index.ts";
import type { DiffEntry } from "../../query/diff.ts";
import { type Drawing, type DrawingRequest, drawingOf } from "../../query/graph/detail.ts";
import { focused } from "../../query/graph/focus.ts";
import { type Folded, type Folds, fold, foldsShowing } from "../../query/graph/fold.ts";
import { causeLightOf, lightOf } from "../../query/graph/light.ts";
import type { Light, Scene } from "../../query/graph/picture.ts";
import { targetsForCause } from "../../query/lenses/cause-targets.ts";
import { uncoveredMoves, type WhatIf } from "../../query/lenses/scope.ts";
import { facetsOf, valueTextOf } from "../../query/search.ts";
import { indexOf } from "../../query/stack-index.ts";
import { type Document, documentOf } from "../../query/values/document.ts";
import type { CauseCard, Overview, Phrase } from "../../report/answers.ts";
import { editedFilesOf, excerptsByFile, type FileExcerpts } from "../../report/edits/files.ts";
import { type Commands, commandsFor } from "../../report/lenses/commands.ts";
import { type OriginNote, originNotesOf } from "../../report/lenses/unknown-origins.ts";
import { overviewOf } from "../../report/overview/index.ts";
import { plainText } from "../../report/phrase.ts";
import { explanationOf } from "../../report/resource/explanation.ts";
import { type Flow, flowsAlong } from "../../report/resource/flows.ts";
import { rowsOf } from "../../report/rows.ts";
import { everythingLens } from "../lenses/everything.ts";
import { lensesFor, lensOf } from "../lenses/index.ts";
import type { Answer, LensContext } from "../lenses/lens.ts";
import { isFiltered, NO_FILTERS, type View } from "../state/view.ts";
import { type CauseStory, causeStoryOf } from "./cause-story.ts";
import { type Explained, explainedOf } from "./explained.ts";
import type { PictureQuestion, Question, StackSummary, Summary, ViewFilters } from "./protocol.ts";
import { type Hits, passing, search } from "./searching.ts";
import { type Suggestion, suggestionsFor } from "./suggestions.ts";
import { summarise, summariseStack } from "./summary.ts";

type Selected = Pick<View, "selection" | "cause">;

/** What the panels may ask of the open Review. */
export interface Queries {
  summary(): Summary;
  stackSummary(stack: number): StackSummary;
  causes(stack: number): CauseCard[];
  answer(question: Question): Answer;
  drawing(question: PictureQuestion, request: DrawingRequest, selected?: number | string): Drawing & { light?: Light };
  /** What passes from one card of a picture to another. */
  flows(question: PictureQuestion, from: string, to: string): Flow[];
  /** Works out an answer and its picture before they are asked for. */
  prepare(question: Question): void;
  /** Reads the values of some instances before they are searched. */
  prepareSearch(stack: number, start: number, end: number): void;
  /** Of an instance, or of a cause by its id. */
  light(question: PictureQuestion, selected: number | string | undefined): Light | undefined;
  /** The nearest view in which an instance has a card of its own. */
  viewOn(question: Question, instance: number): { lens: string; keepsFilters: boolean; folds: Folds };
  /** The same selection if it passes the filters, or else the worst change that does. */
  selectionWithin(stack: number, filters: ViewFilters, selected: Selected): Selected;
  lensNote(question: Question, instance: number): { lens: string; lines: Phrase[]; offersWhatIf?: boolean };
  explained(stack: number, instance: number, filters: ViewFilters): Explained;
  /** All of a value that an entry shows in part. */
  document(stack: number, entry: DiffEntry, instance?: number): Document;
  excerpts(stack: number, filters: ViewFilters): FileExcerpts[];
  causeStory(stack: number, cause: string, filters: ViewFilters): CauseStory | undefined;
  /** Where the unknowns in an instance's diff come from, by the label of their entry. */
  origins(stack: number, instance: number): Map<string, OriginNote[]>;
  causeTitles(stack: number): { id: string; title: string }[];
  causeTargets(stack: number, cause: string): string[];
  uncoveredMoves(stack: number, whatIf: WhatIf): string[];
  commands(stack: number, whatIf: WhatIf): Commands;
  suggestions(stack: number, filters: ViewFilters): Suggestion[];
  search(stack: number, text: string): Hits;
  facets(stack: number): ReturnType<typeof facetsOf>;
  reveal(stack: number, instance: number, path: Path): ReturnType<Opened["reveal"]>;
}

export function queriesOf(opened: Opened): Queries {
  const { review } = opened;
  const stackAt = (index: number): Stack => review.stacks[index] as Stack;
  const overviews = new Map<Stack, Overview>();
  const wholeOverview = (stack: Stack): Overview => remember(overviews, stack, () => overviewOf(review, stack));
  // One choice makes several panels ask for the same thing, so the latest answers are kept.
  const narrowing = recent((stack: number, filters: ViewFilters) => {
    const only = isFiltered(filters) ? passing(stackAt(stack), filters) : undefined;
    return {
      only,
      overview: lazy(() => (only ? overviewOf(review, stackAt(stack), only) : wholeOverview(stackAt(stack)))),
    };
  });
  const contextOf = ({ stack, filters, whatIf }: Question): LensContext => ({
    review,
    stack: stackAt(stack),
    whatIf,
    ...narrowing(stack, filters),
  });
  const explanation = recent((stack: number, instance: number) => explanationOf(stackAt(stack), instance));
  const wholeScene = recent((stack: number, lens: string, filters: ViewFilters, whatIf: WhatIf) =>
    lensOf(stackAt(stack), lens).scene(contextOf({ stack, lens, filters, whatIf })),
  );
  const focusedScene = recent(({ stack, lens, filters, whatIf, focus }: Omit<PictureQuestion, "folds">): Scene => {
    const scene = wholeScene(stack, lens, filters, whatIf);
    return focus ? focused(scene, focus) : scene;
  });
  const sceneOf = ({ folds: _, usual: __, ...question }: PictureQuestion): Scene => focusedScene(question);
  const folded = recent(
    (question: PictureQuestion): Folded =>
      fold(stackAt(question.stack), sceneOf(question), question.folds, question.usual),
  );
  const answer = recent((question: Question): Answer => {
    const context = contextOf(question);
    const overview = narrowing(question.stack, question.filters).overview();
    return { ...overview, causes: [], ...lensOf(context.stack, question.lens).answer(context, overview) };
  });
  const light: Queries["light"] = (question, selected) => {
    const context = contextOf(question);
    if (selected === undefined) return undefined;
    if (typeof selected === "string") return causeLightOf(context.stack, folded(question), selected);
    const chain = lensOf(context.stack, question.lens).chain(context, explanation(question.stack, selected));
    return lightOf(context.stack, folded(question), selected, chain);
  };

  return {
    summary: () => summarise(opened, wholeOverview),
    stackSummary: (stack) => summariseStack(opened, stack, wholeOverview),
    causes: (stack) => wholeOverview(stackAt(stack)).causes,
    answer,
    prepare(question) {
      answer(question);
      folded({ ...question, folds: {} });
    },
    prepareSearch(stack, start, end) {
      for (const instance of stackAt(stack).instances.slice(start, end)) valueTextOf(instance);
    },
    drawing(question, request, selected) {
      const subject = { stack: stackAt(question.stack), scene: sceneOf(question), chosen: question.folds };
      const drawing = drawingOf(subject, request);
      return { ...drawing, light: light({ ...question, usual: drawing.detail.folds }, selected) };
    },
    flows: (question, from, to) => flowsAlong(stackAt(question.stack), folded(question), from, to),
    light,
    viewOn(asked, instance) {
      const stack = stackAt(asked.stack);
      const keepsFilters = narrowing(asked.stack, asked.filters).only?.has(instance) ?? true;
      const sceneIn = (lens: string): Scene =>
        wholeScene(asked.stack, lens, keepsFilters ? asked.filters : NO_FILTERS, asked.whatIf);
      const draws = (lens: string): boolean => sceneIn(lens).subjects.some((subject) => subject.instance === instance);
      const lens = [asked.lens, lensesFor(stack)[0]?.id ?? ""].find(draws) ?? everythingLens.id;
      const chain = explanation(asked.stack, instance).chains[0]?.steps.flatMap((step) => step.instance ?? []) ?? [];
      return { lens, keepsFilters, folds: foldsShowing(stack, sceneIn(lens), [instance, ...chain]) };
    },
    selectionWithin(index, filters, { selection, cause }) {
      const { only } = narrowing(index, filters);
      const stack = stackAt(index);
      const members = cause === undefined ? [selection ?? -1] : indexOf(stack).ofCause(cause);
      const isKept = !only || (cause ?? selection) === undefined || members.some((member) => only.has(member));
      return isKept ? { selection, cause } : { selection: rowsOf(stack, only)[0]?.instances[0], cause: undefined };
    },
    lensNote(question, instance) {
      const context = contextOf(question);
      const lines = lensOf(context.stack, question.lens).note?.(context, instance) ?? [];
      return { lens: question.lens, lines, offersWhatIf: answer(question).offersWhatIf };
    },
    explained: (stack, instance, filters) =>
      explainedOf(
        stackAt(stack),
        wholeOverview(stackAt(stack)),
        explanation(stack, instance),
        narrowing(stack, filters).only,
      ),
    document: (stack, entry, instance) => documentOf(entry, stackAt(stack).instances[instance ?? -1]),
    excerpts(stack, filters) {
      const { only, overview } = narrowing(stack, filters);
      return excerptsByFile(stackAt(stack), editedFilesOf(stackAt(stack), overview().causes, !only));
    },
    causeStory: (stack, cause, filters) =>
      causeStoryOf(stackAt(stack), wholeOverview(stackAt(stack)), cause, narrowing(stack, filters).only),
    origins: (stack, instance) => originNotesOf(stackAt(stack), instance, explanation(stack, instance).diff),
    causeTitles: (stack) =>
      wholeOverview(stackAt(stack)).causes.map(({ id, title }) => ({ id, title: plainText(title) })),
    causeTargets: (stack, cause) => targetsForCause(stackAt(stack), cause).addresses,
    uncoveredMoves: (stack, whatIf) => uncoveredMoves(stackAt(stack), whatIf),
    commands: (stack, whatIf) => commandsFor(stackAt(stack), whatIf, true),
    suggestions: (stack, filters) => suggestionsFor(stackAt(stack), narrowing(stack, filters).only),
    search: (stack, text) => search(stackAt(stack), wholeOverview(stackAt(stack)), text),
    facets: (stack) => facetsOf(stackAt(stack)),
    reveal: (stack, instance, path) => opened.reveal(stack, instance, path),
  };
}

import { lazy, remember } from "../../model/collections.ts";
import type { Path } from "../../model/path.ts";
import type { Instance, Stack } from "../../model/review.ts";
import type { Opened } from "../../open/index.ts";
import { actionRank, shownAction } from "../../query/actions.ts";
import { fold } from "../../query/graph/fold.ts";
import { lightOf } from "../../query/graph/light.ts";
import type { Light, Picture } from "../../query/graph/picture.ts";
import { targetsForCause } from "../../query/lenses/cause-targets.ts";
import { uncoveredMoves, type WhatIf } from "../../query/lenses/scope.ts";
import { facetsOf, matching } from "../../query/search.ts";
import { indexOf } from "../../query/stack-index.ts";
import type { Explanation, Overview, Phrase } from "../../report/answers.ts";
import { explanationOf } from "../../report/explanation.ts";
import { type Commands, commandsFor } from "../../report/lenses/commands.ts";
import { type OriginNote, originNotesOf } from "../../report/lenses/unknown-origins.ts";
import { overviewOf } from "../../report/overview.ts";
import { plainText } from "../../report/phrase.ts";
import { lensOf } from "../lenses/index.ts";
import type { Answer, LensContext } from "../lenses/lens.ts";
import { isFiltered, NO_FILTERS } from "../state/view.ts";
import type { PictureQuestion, Question, Summary, ViewFilters } from "./protocol.ts";
import { type Suggestion, suggestionsFor } from "./suggestions.ts";
import { summarise } from "./summary.ts";

const MOST_HITS = 40;
const ANSWERS_KEPT = 12;

export interface Hits {
  total: number;
  /** The first few, most destructive first. */
  hits: { instance: number; action: string }[];
}

/** What the panels may ask of the open Review. */
export interface Queries {
  summary(): Summary;
  answer(question: Question): Answer;
  picture(question: PictureQuestion): Picture;
  /** Works out an answer and its picture before they are asked for. */
  prepare(question: Question): void;
  light(question: PictureQuestion, instance: number): Light;
  lensNote(question: Question, instance: number): { lens: string; lines: Phrase[]; offersWhatIf?: boolean };
  explanation(stack: number, instance: number): Explanation;
  /** The instances of the same block with the same action, itself included. */
  alike(stack: number, instance: number): number[];
  /** Where the unknowns in an instance's diff come from, by the label of their entry. */
  origins(stack: number, instance: number): Map<string, OriginNote[]>;
  causeTitles(stack: number): { id: string; title: string }[];
  causeTargets(stack: number, cause: string): string[];
  uncoveredMoves(stack: number, whatIf: WhatIf): string[];
  commands(stack: number, whatIf: WhatIf): Commands;
  suggestions(stack: number): Suggestion[];
  search(stack: number, text: string): Hits;
  facets(stack: number): ReturnType<typeof facetsOf>;
  reveal(stack: number, instance: number, path: Path): ReturnType<Opened["reveal"]>;
}

/** Keeps the latest few answers, since one choice makes several panels ask for the same thing. */
function recent<Arguments extends unknown[], Result>(
  work: (...given: Arguments) => Result,
): (...given: Arguments) => Result {
  const answers = new Map<string, Result>();
  return (...given) => {
    const answer = remember(answers, JSON.stringify(given), () => work(...given));
    if (answers.size > ANSWERS_KEPT) answers.delete(answers.keys().next().value ?? "");
    return answer;
  };
}

function passing(stack: Stack, filters: ViewFilters): Set<number> {
  const hasCause = (index: number): boolean => filters.causes.some((id) => stack.instances[index]?.causes.includes(id));
  return new Set(matching(stack, filters).filter((index) => filters.causes.length === 0 || hasCause(index)));
}

function search(stack: Stack, text: string): Hits {
  const needle = text.trim().toLowerCase();
  const found = matching(stack, { ...NO_FILTERS, text }).map((index) => {
    const instance = stack.instances[index] as Instance;
    return { instance: index, action: shownAction(instance), named: instance.address.toLowerCase().includes(needle) };
  });
  found.sort((a, b) => Number(b.named) - Number(a.named) || actionRank(a.action) - actionRank(b.action));
  return { total: found.length, hits: found.slice(0, MOST_HITS) };
}

function alike(stack: Stack, instance: number): number[] {
  const { ofBlock, blockOf } = indexOf(stack);
  const actionOf = (other: number): string => shownAction(stack.instances[other] as Instance);
  return ofBlock(blockOf(instance)).filter((other) => actionOf(other) === actionOf(instance));
}

export function queriesOf(opened: Opened): Queries {
  const { review } = opened;
  const stackAt = (index: number): Stack => review.stacks[index] as Stack;
  const overviews = new Map<Stack, Overview>();
  const wholeOverview = (stack: Stack): Overview => remember(overviews, stack, () => overviewOf(review, stack));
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
    only: narrowing(stack, filters).only,
  });
  const explanation = recent((stack: number, instance: number) => explanationOf(stackAt(stack), instance));
  const folded = recent((question: PictureQuestion) => {
    const context = contextOf(question);
    return fold(context.stack, lensOf(context.stack, question.lens).scene(context), question.folds);
  });
  const answer = recent((question: Question): Answer => {
    const context = contextOf(question);
    const overview = narrowing(question.stack, question.filters).overview();
    return { ...overview, causes: [], ...lensOf(context.stack, question.lens).answer(context, overview) };
  });

  return {
    summary: () => summarise(opened, wholeOverview),
    answer,
    prepare(question) {
      answer(question);
      folded({ ...question, folds: {} });
    },
    picture: (question) => folded(question).picture,
    light(question, instance) {
      const context = contextOf(question);
      const chain = lensOf(context.stack, question.lens).chain(context, explanation(question.stack, instance));
      return lightOf(folded(question), instance, chain);
    },
    lensNote(question, instance) {
      const context = contextOf(question);
      const lines = lensOf(context.stack, question.lens).note?.(context, instance) ?? [];
      return { lens: question.lens, lines, offersWhatIf: answer(question).offersWhatIf };
    },
    explanation,
    alike: (stack, instance) => alike(stackAt(stack), instance),
    origins: (stack, instance) => originNotesOf(stackAt(stack), instance, explanation(stack, instance).diff),
    causeTitles: (stack) =>
      wholeOverview(stackAt(stack)).causes.map(({ id, title }) => ({ id, title: plainText(title) })),
    causeTargets: (stack, cause) => targetsForCause(stackAt(stack), cause).addresses,
    uncoveredMoves: (stack, whatIf) => uncoveredMoves(stackAt(stack), whatIf),
    commands: (stack, whatIf) => commandsFor(stackAt(stack), whatIf, true),
    suggestions: (stack) => suggestionsFor(stackAt(stack)),
    search: (stack, text) => search(stackAt(stack), text),
    facets: (stack) => facetsOf(stackAt(stack)),
    reveal: (stack, instance, path) => opened.reveal(stack, instance, path),
  };
}

import { orderOf } from "../../model/apply/order.ts";
import { groupBy } from "../../model/collections.ts";
import type { Stack } from "../../model/review.ts";
import type { Scene } from "../../query/graph/picture.ts";
import { invocationItems } from "../lenses/invocations.ts";
import { groupName, type LensReport, MOST_BRIEF, section, subjectOf, told } from "../lenses/lens-report.ts";
import { orderReport } from "../lenses/order.ts";
import { say } from "../phrase.ts";
import { appliedAnswer, formatSeconds, stepSummary } from "./applied.ts";

const MOST_STEPS = 100;

/** The order of apply, with how each step went and how long it took once there is a log. */
export function appliedOrderReport(stack: Stack): LensReport {
  const planned = orderReport(stack);
  const answer = appliedAnswer(stack);
  if (!answer || planned.isEmpty) return planned;
  const { operations, waves } = orderOf(stack);
  const steps = operations.map(({ instances, step }, at) => {
    const logged = instances.flatMap((instance) => stack.instances[instance]?.detail.applied?.steps ?? []);
    const seconds = logged.reduce((most, each) => (each.action === step ? Math.max(most, each.seconds ?? 0) : most), 0);
    return { instances, step, seconds, wave: waves[at] ?? 0, summary: stepSummary(stack, instances, step) ?? "" };
  });
  const slowest = steps.filter(({ seconds }) => seconds > 0).sort((a, b) => b.seconds - a.seconds);
  const actions = invocationItems(stack);
  const [longest] = slowest;
  const byWave = [...groupBy(steps, ({ wave }) => wave)].sort(([a], [b]) => a - b);
  return {
    headline: planned.headline,
    gist: say`${answer.headline}.${longest && say` The slowest step took ${formatSeconds(longest.seconds)}: ${groupName(stack, longest.instances)}.`}`,
    brief: [
      ...actions.slice(0, MOST_BRIEF).map(({ text }) => text),
      ...slowest.slice(1, MOST_BRIEF).map(({ instances, summary }) => say`${groupName(stack, instances)}: ${summary}`),
    ],
    sections: [
      ...byWave.flatMap(([wave, members]) =>
        section(
          `Wave ${wave + 1}`,
          told(
            stack,
            members,
            ({ instances, step, summary }) => ({
              subject: { ...subjectOf(stack, instances), action: step },
              text: say`${summary}`,
            }),
            MOST_STEPS,
          ),
        ),
      ),
      ...section("Actions", actions),
    ],
  };
}

/** Tags each card of the picture with how its step went. */
export function withStepTags(stack: Stack, scene: Scene): Scene {
  if (!stack.detail.apply) return scene;
  const { operations } = orderOf(stack);
  const summaries = new Map<string, string | undefined>();
  for (const { instances, step } of operations) {
    const summary = stepSummary(stack, instances, step);
    for (const instance of instances) summaries.set(`${instance} ${step}`, summary);
  }
  const subjects = scene.subjects.map((subject) => {
    const tag = summaries.get(`${subject.instance} ${subject.action}`);
    const isAlarm = tag?.includes("failed");
    return { ...subject, tag, isAlarm, severity: isAlarm ? ("danger" as const) : subject.severity };
  });
  return { ...scene, subjects };
}

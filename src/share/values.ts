import type { Cause } from "../model/cause.ts";
import { type Finding, isOf } from "../model/finding.ts";
import type { Forecast } from "../model/forecast.ts";
import { overlaps, type Path } from "../model/path.ts";
import type { Instance, Stack } from "../model/review.ts";
import type { Shown } from "../model/shown.ts";
import { withForecasts } from "./forecasts.ts";
import { matchesAddress } from "./glob.ts";

interface Sides {
  before?: Shown;
  after?: Shown;
}

/** Undefined takes the value away. */
export type Rewrite = (value: Shown) => Shown | undefined;

export function withSides<Holder extends Sides>(holder: Holder, rewrite: Rewrite): Holder {
  const copy = { ...holder };
  for (const side of ["before", "after"] as const) {
    const value = holder[side] === undefined ? undefined : rewrite(holder[side]);
    if (value === undefined) delete copy[side];
    else copy[side] = value;
  }
  return copy;
}

export function withInstanceValues(instance: Instance, rewrite: Rewrite): Instance {
  const detail = withSides(instance.detail, rewrite);
  if (detail.drift) detail.drift = withSides(detail.drift, rewrite);
  return { ...instance, detail };
}

function withOpened(finding: Finding, rewrite: Rewrite): Finding {
  if (!isOf(finding, "access-widened")) return finding;
  const { opened, ...detail } = finding.detail;
  const kept = opened === undefined ? undefined : rewrite(opened);
  return { ...finding, detail: kept === undefined ? detail : { ...detail, opened: kept } };
}

export function withCauseValues(cause: Cause, rewrite: Rewrite): Cause {
  const detail = withSides(cause.detail, rewrite);
  const { keeping } = detail;
  if (keeping) detail.keeping = { ...keeping, inputs: keeping.inputs.map((input) => withSides(input, rewrite)) };
  return { ...cause, detail };
}

export function withForecastValues(forecast: Forecast, rewrite: Rewrite): Forecast {
  return { ...forecast, detail: withSides(forecast.detail, rewrite) };
}

/** Takes the opened ports or actions out of the findings that are about these attributes. */
export function withoutOpenedAt(findings: Finding[], places: { address: string; path: Path }[]): Finding[] {
  const isAbout = ({ address, detail: { paths = [] } }: Finding): boolean =>
    places.some((place) => matchesAddress(place.address, address) && paths.some((path) => overlaps(path, place.path)));
  return findings.map((finding) => (isAbout(finding) ? withOpened(finding, () => undefined) : finding));
}

/** The one list of the places where a stack holds values. */
export function withValues(whole: Stack, rewrite: Rewrite): Stack {
  const stack = withForecasts(whole, (one) => withForecastValues(one, rewrite));
  return {
    ...stack,
    instances: stack.instances.map((instance) => withInstanceValues(instance, rewrite)),
    causes: stack.causes.map((cause) => withCauseValues(cause, rewrite)),
    findings: stack.findings.map((finding) => withOpened(finding, rewrite)),
    detail: { ...stack.detail, outputs: stack.detail.outputs.map((output) => withSides(output, rewrite)) },
  };
}

/** An error of apply may quote any value. */
export function withErrorMessages(stack: Stack, rewrite: (message: string) => string | undefined): Stack {
  const { apply } = stack.detail;
  if (!apply) return stack;
  const errors = apply.errors.map((error) => ({ ...error, message: error.message && rewrite(error.message) }));
  return { ...stack, detail: { ...stack.detail, apply: { ...apply, errors } } };
}

export function valuesOf(stack: Stack): Shown[] {
  const values: Shown[] = [];
  withValues(stack, (value) => {
    values.push(value);
    return value;
  });
  return values;
}

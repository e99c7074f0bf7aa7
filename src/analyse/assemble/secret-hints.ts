import type { Group } from "../../explain/reasons/root.ts";
import { remember } from "../../model/collections.ts";
import type { Path } from "../../model/path.ts";
import type { Plan, PlannedInstance } from "../../model/plan.ts";
import { hasText, valueAt } from "../../model/value.ts";
import type { Secrets } from "../../secrets/secrets.ts";
import type { SourceSecrets } from "../../secrets/source.ts";
import { unmarkedIn } from "../../secrets/unmarked.ts";

/** Hexadecimal or base64 of 16 bytes or more, or a hash in the format of `crypt`. */
const DIGEST = /[\da-f]{32}|^[\w+/]{22,86}==?$|^\$\w{1,10}\$/i;

/** Many causes can end in one large value. */
const searched = new WeakMap<PlannedInstance, Map<string, boolean>>();

function holdsDigest(instance: PlannedInstance, path: Path): boolean {
  const byPath = remember(searched, instance, () => new Map<string, boolean>());
  return remember(byPath, JSON.stringify(path), () =>
    [instance.before, instance.after].some((side) => hasText(valueAt(side, path), (text) => DIGEST.test(text))),
  );
}

/**
 * Whether a cause's literal may be a secret, going by where it ends up: in a sensitive place, in a digest that a provider
 * takes, or in a resource whose sensitive attributes nobody knows.
 */
export function suggestsSecret(group: Group, secrets: Secrets, source: SourceSecrets, plan: Plan): boolean {
  const isUnmarked = unmarkedIn(plan);
  return group.some(({ reason: { to, into }, start }) => {
    const isSecretVariable = start.attribution?.edits.some(
      ({ target, before }) =>
        target.kind === "assignment" && !before?.place && source.flow.shareOfVariable(target.variable),
    );
    if (start.sensitive || isSecretVariable || isUnmarked(to.instance)) return true;
    return into.length > 0 && (secrets.touches(to, into) || holdsDigest(to.instance, into));
  });
}

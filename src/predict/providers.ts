import type { ResourceInstance } from "../language/module-tree.ts";
import { lazy, recent } from "../model/collections.ts";
import { constantValue } from "../model/constants.ts";
import type { Doubt } from "../model/prediction.ts";
import type { Sources } from "../model/sources.ts";
import { factsVersion } from "../providers/facts/index.ts";
import { locationSettings } from "../providers/settings.ts";
import { lockedVersions } from "../read/source/lock-file.ts";
import type { Evidence } from "./evidence.ts";
import { type Given, isSameTerm } from "./given.ts";

/** Each prediction has the same one or two lock files. */
const versionsIn = recent((text: string | undefined): Map<string, string> => {
  const versions = text ? lockedVersions(text) : [];
  return new Map(Array.from(versions, ([name, version]) => [name, String(constantValue(version))]));
});

/** Whether the providers of a prediction are those that the real plan and the facts come from. */
export class ProviderVersions {
  private readonly earlier: () => Map<string, string>;
  private readonly now: () => Map<string, string>;
  private readonly texts: (string | undefined)[];

  constructor(baseline: Sources, scenario: Sources) {
    const [then, now] = [baseline.lockFile?.(), scenario.lockFile?.()];
    this.texts = [then, now];
    this.earlier = lazy(() => versionsIn(then));
    this.now = now === undefined || now === then ? this.earlier : lazy(() => versionsIn(now));
  }

  /** Another version may plan anything differently. */
  isUpgraded(provider: string): boolean {
    if (this.texts[0] === this.texts[1]) return false;
    const [then, now] = [this.earlier().get(provider), this.now().get(provider)];
    return !!then && !!now && then !== now;
  }

  isAsInFacts(provider: string): boolean {
    return (
      provider === "terraform" || (this.now().has(provider) && this.now().get(provider) === factsVersion(provider))
    );
  }

  /** What forces a replacement changes between major versions. */
  isOtherMajor(provider: string): boolean {
    const [locked, known] = [this.now().get(provider), factsVersion(provider)].map((version) => version?.split(".")[0]);
    return !!locked && !!known && locked !== known;
  }

  /** Whether an instance's provider now looks in another account or region, where any object may be missing. */
  hasMoved({ instance }: ResourceInstance, given: Given, evidence: Evidence | undefined): boolean {
    const differs = (name: string): boolean => !isSameTerm(given.setting(name), evidence?.given.setting(name));
    return !!evidence?.isProviderEdited && locationSettings(instance.provider).some(differs);
  }

  doubtOf(resource: ResourceInstance, given: Given, evidence: Evidence | undefined): Doubt | undefined {
    const isOther = this.isUpgraded(resource.instance.provider) || this.hasMoved(resource, given, evidence);
    return isOther ? { kind: "provider" } : undefined;
  }
}

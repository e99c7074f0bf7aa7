import type { ProviderKnowledge } from "./knowledge.ts";
import { anyOf, stale, tracker } from "./rows.ts";

const VALUES = "values set set_list set_sensitive set_wo_revision";

export const helm: ProviderKnowledge = {
  ownership: [],
  stale: [
    stale("helm_release", "metadata.revision", anyOf(`chart repository version postrender ${VALUES}`), {
      source: tracker("helm", 716),
    }),
    stale("helm_release", "metadata.version metadata.app_version", anyOf("chart version"), {
      source: tracker("helm", 1713),
    }),
    stale("helm_release", "metadata.values", anyOf(VALUES), { source: tracker("helm", 1150) }),
  ],
  stateful: [],
  lookups: [],
};

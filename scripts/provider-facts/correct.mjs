// What no probe can show.
import { CONDITIONAL } from "./conditional.mjs";

/** Probes that all replaced may have met the condition each time, so only those of an argument that is named count for nothing. */
function vary(facts, isNamed) {
  delete facts.provided;
  const probed = [facts.onChange, facts.onAdd, facts.onRemove, facts.onAddUnknown];
  facts.usually ??= ["update", "replace"].find((effect) => probed.includes(effect));
  delete facts.onAddUnknown;
  if (facts.nested) for (const inner of Object.values(facts.nested.attributes)) vary(inner, false);
  else if (!facts.required && !facts.optional) return;
  for (const kind of facts.nested ? ["onAdd", "onRemove", "onEmpty"] : ["onChange", "onAdd", "onRemove", "onUnknown"]) {
    if (facts[kind] === "update" || (isNamed && facts[kind] === "replace") || (!facts[kind] && kind !== "onEmpty"))
      facts[kind] = "varies";
  }
}

/** @param {Map<string, import("../../src/providers/facts/types.ts").TypeFacts>} facts */
export function correct(facts) {
  for (const [type, paths] of CONDITIONAL) {
    for (const path of paths) {
      const whole = { nested: facts.get(type) };
      const found = path === "*" ? whole : path.split(".").reduce((it, name) => it?.nested?.attributes[name], whole);
      if (!found || !whole.nested) throw new Error(`conditional.mjs names ${type}.${path}, which the schema lacks.`);
      vary(found, true);
    }
  }
  for (const name of ["user_data", "user_data_base64"])
    facts.get("aws_instance").attributes[name].replacesOnlyIf = "user_data_replace_on_change";

  // Built into Terraform, so there is no binary to ask. This is what `planDataStoreResourceChange` does.
  const { attributes } = Object.assign(facts.get("terraform_data"), { answered: true });
  const always = (effect) => ({ onChange: effect, onAdd: effect, onRemove: effect, onUnknown: effect });
  Object.assign(attributes.input, always("update"), { makesUnknown: ["output"] });
  Object.assign(attributes.triggers_replace, always("replace"));
}

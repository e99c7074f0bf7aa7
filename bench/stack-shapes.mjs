// Stacks that read each other through `terraform_remote_state`, each as plan JSON beside its source.

const PROVIDER = "terraform.io/builtin/terraform";

const unchanged = (value) => ({ actions: ["no-op"], before: value, after: value });

/**
 * The files of one stack. `reads` gives the outputs that it has read of each other stack. Its workers take the first
 * one's `size`, and so does its own output of that name.
 */
export function stackFiles(
  name,
  { reads = {}, size = 4, newSize = size, type = "terraform_remote_state", workers: count = 20 },
) {
  const [first] = Object.keys(reads);
  const attribute = type === "tfe_outputs" ? "nonsensitive_values" : "outputs";
  const reference = first && `data.${type}.${first}.${attribute}.size`;
  const expression = reference ? { references: [reference, `data.${type}.${first}`] } : { constant_value: newSize };
  const data = Object.entries(reads).map(([other, outputs]) => ({
    address: `data.${type}.${other}`,
    mode: "data",
    type,
    name: other,
    provider_name: PROVIDER,
    values: type === "tfe_outputs" ? { workspace: other, values: outputs, [attribute]: outputs } : { outputs },
  }));
  const worker = { mode: "managed", type: "terraform_data", name: "worker", provider_name: PROVIDER };
  const workers = Array.from({ length: first ? count : 0 }, (_, index) => ({
    ...worker,
    address: `terraform_data.worker[${index}]`,
    index,
    change: unchanged({ id: `${name}-${index}`, input: size, output: size, triggers_replace: null }),
  }));
  const block = {
    ...worker,
    address: "terraform_data.worker",
    expressions: { input: expression },
    count_expression: { constant_value: count },
  };
  const json = {
    format_version: "1.2",
    terraform_version: "1.9.8",
    prior_state: { values: { root_module: { resources: data } } },
    resource_changes: workers,
    output_changes: {
      name: unchanged(name),
      size: newSize === size ? unchanged(size) : { actions: ["update"], before: size, after: newSize },
    },
    configuration: {
      root_module: {
        resources: [...data.map(({ values: _, ...rest }) => rest), ...(first ? [block] : [])],
        outputs: { name: { expression: { constant_value: name } }, size: { expression } },
      },
    },
  };
  const source = [
    ...data.map((one) => `data "${type}" "${one.name}" {}`),
    first ? `resource "terraform_data" "worker" {\n  count = ${count}\n  input = ${reference}\n}` : "",
    `output "name" { value = "${name}" }`,
    `output "size" { value = ${reference ?? newSize} }\n`,
  ];
  return [
    { name: `${name}/plan.json`, text: JSON.stringify(json) },
    { name: `${name}/main.tf`, text: source.join("\n") },
  ];
}

export const outputsOf = (name, size = 4) => ({ [name]: { name, size } });

const stacks = (count, upstreamOf) =>
  Array.from({ length: count }, (_, at) =>
    stackFiles(`s${at}`, at === 0 ? { newSize: 8 } : { reads: outputsOf(`s${upstreamOf(at)}`) }),
  ).flat();

export const stackChain = (count) => stacks(count, (at) => at - 1);
export const wideReader = (count) =>
  [stackFiles("s0", { newSize: 8 }), stackFiles("s1", { reads: outputsOf("s0"), workers: count * 30 })].flat();
export const stackFan = (count) => stacks(count, () => 0);

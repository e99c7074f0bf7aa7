/** A plan as a CI log holds it. `addressOf` decides whether the instances share a block. Each holds the id of the one before. */
function printedPlan(size, addressOf) {
  const resources = Array.from({ length: size }, (_, index) => [
    `  # ${addressOf(index)} must be replaced`,
    '-/+ resource "terraform_data" "item" {',
    `      ~ id               = "id-${index + 1}-x" -> (known after apply)`,
    `      ~ triggers_replace = "id-${index}-x" -> ${index > 0 ? "(known after apply)" : '"new"'} # forces replacement`,
    "      ~ input            = jsonencode(",
    "          ~ {",
    "              ~ size = 1 -> 2",
    "                # (3 unchanged attributes hidden)",
    "            }",
    "        )",
    "    }",
    "",
  ]);
  const lines = [
    "Terraform will perform the following actions:",
    ...resources.flat(),
    `Plan: ${size} to add, 0 to change, ${size} to destroy.`,
  ];
  return lines.map((line) => `2025-03-01T10:00:00.1234567Z ${line}\n`).join("");
}

export const PRINTED_SHAPES = {
  "one block": (size) => printedPlan(size, (index) => `terraform_data.item[${index}]`),
  "50 blocks": (size) => printedPlan(size, (index) => `terraform_data.item_${index % 50}[${Math.floor(index / 50)}]`),
  "many blocks": (size) => printedPlan(size, (index) => `terraform_data.item_${index}`),
};

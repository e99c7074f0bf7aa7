/** Whether a CLI version is older than `than`, such as "1.10". An unstated version counts as recent. */
export function isOlder(version: string, than: string): boolean {
  const numbers = version.match(/\d+/g)?.map(Number);
  if (!numbers) return false;
  const differences = than.split(".").map((part, index) => (numbers[index] ?? 0) - Number(part));
  return (differences.find((difference) => difference !== 0) ?? 0) < 0;
}

/** Whether a version meets a constraint such as `~> 5.1, != 5.3.0`. */
export function meetsConstraint(version: string, constraint: string): boolean {
  return constraint.split(",").every((part) => {
    const [, operator = "=", bound = ""] = /^\s*(~>|[<>!]?=|[<>])?\s*v?([\d.]*)/.exec(part) ?? [];
    const [isBelow, isAbove] = [isOlder(version, bound), isOlder(bound, version.replace(/^v|[-+].*/g, ""))];
    const fixed = bound.split(".").slice(0, -1).join(".");
    if (operator === "~>") return !isBelow && (fixed === "" || version.replace(/^v/, "").startsWith(`${fixed}.`));
    if (operator === "!=") return isBelow || isAbove;
    return (
      (isBelow && operator.includes("<")) ||
      (isAbove && operator.includes(">")) ||
      (!isBelow && !isAbove && operator.includes("="))
    );
  });
}

/** Whether a CLI version is older than `than`, such as "1.10". An unstated version counts as recent. */
export function isOlder(version: string, than: string): boolean {
  const numbers = version.match(/\d+/g)?.map(Number);
  if (!numbers) return false;
  const differences = than.split(".").map((part, index) => (numbers[index] ?? 0) - Number(part));
  return (differences.find((difference) => difference !== 0) ?? 0) < 0;
}

/**
 * CI runners obey a log line that starts with `::`, and `##[…]` or `##vso[…]` anywhere in one. Text from a plan must
 * not give them orders, so one character is spelt as an escape, which JSON and HCL strings read as before.
 */
export function withoutWorkflowCommands(text: string): string {
  return text.replace(/#(?=(?:vso|teamcity)?\[)(?<=##)/gi, "\\u0023").replace(/^([^\S\n]*):(?=:)/gm, "$1\\u003a");
}

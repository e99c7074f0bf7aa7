/** An option's name stays outside the quotes, as people type it. */
export function posixWord(word: string): string {
  if (/^[\w.=/-]+$/.test(word)) return word;
  const option = /^-\w+=/.exec(word)?.[0] ?? "";
  return `${option}'${word.slice(option.length).replaceAll("'", "'\\''")}'`;
}

/** PowerShell splits an option at its first dot, and takes typographic quotes for plain ones. */
export function powerShellWord(word: string): string {
  return `'${word.replace(/['\u2018-\u201b]/g, "$&$&")}'`;
}

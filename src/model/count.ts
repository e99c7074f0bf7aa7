/** "1,200". `toLocaleString` would load the locale's data before the first picture can be drawn. */
export function formatCount(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ",");
}

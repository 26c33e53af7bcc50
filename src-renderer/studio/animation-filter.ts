/** Whether `name` contains every word of `filter`, in any letter case. */
export function matchesFilter(name: string, filter: string): boolean {
  const lowerName = name.toLowerCase();
  return filter
    .toLowerCase()
    .split(/\s+/)
    .every((word) => lowerName.includes(word));
}

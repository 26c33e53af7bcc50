export function formatSize(bytes: number): string {
  if (bytes < 1000) return `${bytes} B`;
  const [divisor, unit] = bytes < 1e6 ? [1e3, 'kB'] : bytes < 1e9 ? [1e6, 'MB'] : [1e9, 'GB'];
  return `${Number((bytes / divisor).toPrecision(3))} ${unit}`;
}

export function formatCount(count: number): string {
  return count.toLocaleString('en');
}

/** Aligned, as the formatter would leave it. */
export function markdownTable(head, rows) {
  const widths = head.map((_, at) => Math.max(...[head, ...rows].map((row) => row[at].length)));
  return [head, widths.map((width) => '-'.repeat(width)), ...rows]
    .map((row) => `| ${row.map((cell, at) => cell.padEnd(widths[at])).join(' | ')} |\n`)
    .join('');
}

/** Text that Markdown shows as it is. */
export const asText = (text) => text.replace(/[\\*_<>[\]|$]/g, '\\$&');

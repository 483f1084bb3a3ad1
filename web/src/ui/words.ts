export function grouped(number: number): string {
  return number.toLocaleString("en");
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** `Full house` for `full-house`, and `Bust points` for `bust_points`. */
export function spoken(key: string): string {
  return capitalised(key.replace(/[-_]/g, " "));
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${grouped(count)} ${count === 1 ? one : many}`;
}

export function dice(count: number): string {
  return counted(count, "die", "dice");
}

/** `a`, `a and b`, or `a, b and c`. */
export function listed(items: string[]): string {
  return new Intl.ListFormat("en-GB").format(items);
}

/** A whole number as people type it, perhaps with commas. */
export function wholeNumber(typed: string): number | undefined {
  const text = typed.trim();
  return /^-?(\d{1,9}|\d{1,3}(,\d{3}){1,2})$/.test(text) ? Number(text.replaceAll(",", "")) : undefined;
}

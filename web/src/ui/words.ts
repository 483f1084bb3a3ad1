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

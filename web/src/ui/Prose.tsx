/** The library puts names from a user's own text between backticks. */
export function Prose({ text }: { text: string }) {
  return <>{text.split(/`([^`]*)`/).map((part, place) => (place % 2 ? <code>{part}</code> : part))}</>;
}

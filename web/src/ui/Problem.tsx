import { Prose } from "./Prose";
import { capitalised } from "./words";

export function Problem({ message }: { message: string }) {
  // A message may start with a file's name, whose case matters.
  const sentence = /^\S+\.\w+\b/.test(message) ? message : capitalised(message);
  return (
    <p class="problem" role="alert">
      <Prose text={/[.?!]$/.test(sentence) ? sentence : `${sentence}.`} />
    </p>
  );
}

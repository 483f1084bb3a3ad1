import { Problem } from "./Problem";

export function DeadEnd({ title, message }: { title: string; message: string }) {
  return (
    <section class="dead-end">
      <h1>{title}</h1>
      <Problem message={message} />
      <a class="button" href="#/">
        Go to the start
      </a>
    </section>
  );
}

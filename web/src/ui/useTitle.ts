import { useEffect } from "preact/hooks";

export function useTitle(title: string | undefined): void {
  useEffect(() => {
    document.title = title ? `${title} · sim` : "sim: dice games, solved";
  }, [title]);
}

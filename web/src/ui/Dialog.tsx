import type { ComponentChildren } from "preact";
import { useEffect, useId, useRef, useState } from "preact/hooks";

interface Props {
  title: string;
  onClose: () => void;
  children: ComponentChildren;
  actions?: ComponentChildren;
  /** What Enter does. Without it, there is nothing to cancel. */
  onSubmit?: () => void;
}

/** Which dialog is open. It has an entry in the history, so that Back closes it. */
export function useDialog<T>(): { dialog: T | undefined; open: (dialog: T) => void; close: () => void } {
  const [dialog, setDialog] = useState<T>();
  useEffect(() => {
    const follow = () => setDialog(undefined);
    addEventListener("popstate", follow);
    return () => removeEventListener("popstate", follow);
  }, []);
  return {
    dialog,
    open(next) {
      if (!history.state) history.pushState("dialog", "");
      setDialog(next);
    },
    close() {
      if (history.state && dialog !== undefined) history.back();
      else setDialog(undefined);
    },
  };
}

/** It is open for as long as it is rendered. */
export function Dialog({ title, onClose, children, actions, onSubmit }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useId();
  useEffect(() => {
    const opener = document.activeElement;
    dialog.current?.showModal();
    return () => {
      if (opener instanceof HTMLElement) setTimeout(() => opener.focus({ preventScroll: true }));
    };
  }, []);
  return (
    <dialog ref={dialog} aria-labelledby={heading} onClose={onClose}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          onSubmit?.();
        }}
      >
        <div class="dialog-head">
          <h2 id={heading}>{title}</h2>
          <button type="button" class="quiet" onClick={onClose}>
            {onSubmit ? "Cancel" : "Close"}
          </button>
        </div>
        <div class="dialog-body stack">{children}</div>
        <div class="dialog-actions">{actions}</div>
      </form>
    </dialog>
  );
}

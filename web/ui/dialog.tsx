import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Icon } from "./icon";

interface Props {
  title: string;
  onClose: () => void;
  children: ComponentChildren;
  wide?: boolean;
}

export function Dialog({ title, onClose, children, wide }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useId();
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    // A focused field would raise the phone's keyboard over a form that is ready to send.
    if (matchMedia("(pointer: coarse)").matches)
      element?.querySelector<HTMLElement>("[type=submit]")?.focus();
    return () => element?.close(); // gives the focus back
  }, []);
  return (
    <dialog ref={dialog} class={wide ? "large" : ""} aria-labelledby={heading} onClose={onClose}>
      <h2 id={heading}>{title}</h2>
      {children}
      <button type="button" class="bare dismiss" aria-label="Close" onClick={onClose}>
        <Icon name="close" />
      </button>
    </dialog>
  );
}

interface FormProps {
  submit: string;
  /** A failure is shown beside the button, and the fields keep their values. */
  onSubmit: () => Promise<unknown>;
  children?: ComponentChildren;
  class?: string;
}

export function Form({ submit, onSubmit, children, class: name = "" }: FormProps) {
  const [busy, setBusy] = useState(false);
  const [error, setError] = useState("");
  const run = async (event: Event) => {
    event.preventDefault();
    if (busy) return;
    setBusy(true);
    setError("");
    await onSubmit().catch((failure: Error) => setError(failure.message));
    setBusy(false);
  };
  return (
    <form class={`form ${name}`} onSubmit={run}>
      {children}
      <button type="submit" class="primary" aria-disabled={busy}>
        {submit}
      </button>
      {error && (
        <p class="problem" role="alert">
          {error}
        </p>
      )}
    </form>
  );
}

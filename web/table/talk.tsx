// The chat and the dealer's log.
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { OpenTable } from "../app/open_table";
import type { Line } from "../poker/narrate";
import type { Table } from "../poker/table";
import { Cards } from "../ui/card";
import { Form } from "../ui/dialog";
import { TextField } from "../ui/fields";

/** Follows the newest line, unless the reader has scrolled back. */
function Scroller({ label, children }: { label: string; children: ComponentChildren }) {
  const box = useRef<HTMLElement>(null);
  const follows = useRef(true);
  useLayoutEffect(() => {
    if (follows.current) box.current?.scrollTo(0, box.current.scrollHeight);
  });
  const onScroll = ({
    currentTarget: { scrollHeight, scrollTop, clientHeight },
  }: {
    currentTarget: Element;
  }) => {
    follows.current = scrollHeight - scrollTop - clientHeight < 40;
  };
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <section ref={box} class="lines" aria-label={label} tabIndex={0} onScroll={onScroll}>
      {children}
    </section>
  );
}

export const LogLine = ({ line }: { line: Line }) => (
  <p class={line.heading ? "heading" : ""}>
    {line.text} {line.cards && <Cards cards={line.cards} small />}
  </p>
);

export const Log = ({ state }: { state: Table }) => (
  <div class="panel-body talk">
    <Scroller label="Hand log">
      {state.log.map((line) => (
        <LogLine key={line.id} line={line} />
      ))}
    </Scroller>
  </div>
);

export function Chat({ table, state }: { table: OpenTable; state: Table }) {
  const [text, setText] = useState("");
  const say = async () => {
    await table.request("chat", { text: text.trim() });
    setText((now) => (now === text ? "" : now));
  };
  return (
    <div class="panel-body talk">
      <Scroller label="Chat messages">
        {state.chat.map(({ id, name, text }) => (
          <p key={id} class="said">
            <bdi>{name}</bdi> <bdi>{text}</bdi>
          </p>
        ))}
      </Scroller>
      {state.summary.chat && (table.mine || table.isHost) ? (
        <Form class="inline" submit="Send" onSubmit={say}>
          <TextField label="Message" required maxLength={200} value={text} onChange={setText} />
        </Form>
      ) : (
        <p class="muted">
          {state.summary.chat ? "Take a seat to chat." : "Chat is off at this table."}
        </p>
      )}
    </div>
  );
}

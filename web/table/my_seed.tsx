import { useState } from "preact/hooks";
import type { OpenTable } from "../app/open_table";
import { isPlayerSeed } from "../fairness/hand";
import { minSealedSeed } from "../fairness/sealed";
import type { Mode } from "../protocol/record";
import { Form } from "../ui/dialog";
import { TextField } from "../ui/fields";

export function checkedSeed(text: string, mode: Mode): string {
  const seed = text.trim();
  const least = mode === "sealed" ? minSealedSeed : 1;
  if (isPlayerSeed(seed) && seed.length >= least) return seed;
  throw new Error(`A seed here is ${least} to 64 letters, digits, _ or -.`);
}

export function OwnSeed({ table, mode }: { table: OpenTable; mode: Mode }) {
  const [text, setText] = useState("");
  const { typed } = table.seeds;
  const keep = async () => {
    table.seeds.typed = checkedSeed(text, mode);
    setText("");
  };
  return (
    <details>
      <summary>Type my own seed</summary>
      <p class="muted">
        A seed that has been sent stands. Yours goes to the next hash that the server shows, and
        random seeds follow it.
      </p>
      <Form class="inline" submit="Use it" onSubmit={keep}>
        <TextField label="My own seed" required value={text} onChange={setText} />
      </Form>
      {typed && (
        <p class="muted" role="status">
          Waiting to be sent: <code>{typed}</code>
        </p>
      )}
    </details>
  );
}

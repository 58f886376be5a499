import { render } from "preact";
import { useEffect, useState } from "preact/hooks";
import { blankForm, type Form } from "../fairness/link";
import { Select } from "../ui/fields";
import { Logo } from "../ui/icon";
import { HistoryFile } from "./history_file";
import { SealedDeal } from "./sealed_deal";
import { SeededDeal } from "./seeded_deal";

const modeNames = { "table-seed": "Table seed", "per-hand": "Per hand", sealed: "Sealed" };

function linkedForm(): Form {
  const given = new URLSearchParams(location.hash.slice(1));
  const entries = Object.entries(blankForm).map(([key, blank]) => [key, given.get(key) ?? blank]);
  return Object.fromEntries(entries);
}

function Verifier() {
  const [form, setForm] = useState(linkedForm);
  useEffect(() => addEventListener("hashchange", () => setForm(linkedForm())), []);
  const bind = (key: keyof Form) => ({
    value: form[key],
    onChange: (value: string) => setForm((old) => ({ ...old, [key]: value })),
  });
  return (
    <main class="page">
      <header>
        <h1>
          <Logo /> Verify a deal
        </h1>
        <p class="muted">
          Everything is worked out in your browser, and nothing is sent anywhere. Save this page as
          one file, and you need not trust the server for it again.
        </p>
      </header>
      <section class="box" aria-label="One hand">
        <h2>One hand</h2>
        <Select<string> label="Mode" options={modeNames} {...bind("mode")} />
        {form.mode === "sealed" ? (
          <SealedDeal {...bind("record")} />
        ) : (
          <SeededDeal form={form} bind={bind} />
        )}
      </section>
      <HistoryFile />
    </main>
  );
}

// A browser's "Save page" keeps what was drawn, and that must not be taken for a live form.
const root = document.getElementById("verifier") ?? document.body;
root.replaceChildren();
render(<Verifier />, root);

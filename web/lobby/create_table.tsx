import { useState } from "preact/hooks";
import { suggestedName } from "../app/identity";
import { tableHref } from "../app/route";
import { session } from "../app/session";
import { gameNames, parseChips } from "../poker/format";
import type { Game, Mode } from "../protocol/record";
import { Dialog, Form } from "../ui/dialog";
import { ModeNote, modes } from "../ui/fairness";
import { Select, TextField } from "../ui/fields";
import { NameField } from "./name_field";
import { createTable } from "./quick_seat";

const mostSeats = (game: Game) => (game === "plo" ? 6 : 10);

const seatOptions = (game: Game) =>
  Object.fromEntries(
    Array.from({ length: mostSeats(game) - 1 }, (_, i) => [i + 2, `${i + 2} seats`]),
  );

const modeOptions = Object.fromEntries(
  Object.entries(modes).map(([mode, { name }]) => [mode, name]),
);
const clockOptions = {
  10000: "10 seconds",
  20000: "20 seconds",
  30000: "30 seconds",
  60000: "1 minute",
};

function blind(text: string): number {
  const amount = parseChips(text, 0);
  if (!amount) throw new Error(`A blind is a whole number of chips, not “${text}”.`);
  return amount;
}

export function CreateTable({ onClose }: { onClose: () => void }) {
  const [form, setForm] = useState({
    player: suggestedName,
    name: "Home game",
    game: "nlhe" as Game,
    seats: "6",
    small: "1",
    big: "2",
    clock: "30000",
    mode: "sealed" as Mode,
  });
  const bind = <K extends keyof typeof form>(key: K) => ({
    value: form[key],
    onChange: (value: (typeof form)[K]) => setForm((old) => ({ ...old, [key]: value })),
  });
  const { name, game, mode } = form;
  const seats = Math.min(Number(form.seats), mostSeats(game));
  const create = async () => {
    const blinds = { small_blind: blind(form.small), big_blind: blind(form.big) };
    await session.signIn(form.player);
    const settings = {
      name: name.trim(),
      game,
      mode,
      seats,
      ...blinds,
      action_ms: Number(form.clock),
    };
    location.hash = tableHref(await createTable(settings));
  };
  return (
    <Dialog title="Create a private table" onClose={onClose}>
      <Form submit="Create table" onSubmit={create}>
        <NameField {...bind("player")} />
        <TextField label="Table name" required maxLength={48} {...bind("name")} />
        <div class="pair">
          <Select label="Game" options={gameNames} {...bind("game")} />
          <Select
            label="Size"
            options={seatOptions(game)}
            {...bind("seats")}
            value={String(seats)}
          />
          <TextField label="Small blind" inputMode="numeric" {...bind("small")} />
          <TextField label="Big blind" inputMode="numeric" {...bind("big")} />
          <Select<string> label="Time to act" options={clockOptions} {...bind("clock")} />
          <Select<Mode> label="Fairness" options={modeOptions} {...bind("mode")} />
        </div>
        <ModeNote mode={mode} />
      </Form>
    </Dialog>
  );
}

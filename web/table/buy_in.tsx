import { useState } from "preact/hooks";
import { suggestedName } from "../app/identity";
import type { OpenTable } from "../app/open_table";
import { session } from "../app/session";
import { balanceOf } from "../app/wallet";
import { NameField } from "../lobby/name_field";
import { clamp, type Range } from "../poker/betting";
import { chips, currencyName, parseChips } from "../poker/format";
import type { Summary } from "../protocol/messages";
import { Dialog, Form } from "../ui/dialog";
import { ModeNote } from "../ui/fairness";
import { Slider, TextField, Toggle } from "../ui/fields";
import { checkedSeed } from "./my_seed";

interface Props {
  table: OpenTable;
  summary: Summary;
  onClose: () => void;
}

/** The server judges the amount: one who comes back may have to bring more than the maximum. */
function useAmount(label: string, summary: Summary, range: Range, affordable: number) {
  const { scale, currency } = summary;
  const [text, setText] = useState(chips(clamp(affordable, range), scale));
  const amount = parseChips(text, scale);
  const broke = session.me && currency === "play" && affordable < range.min;
  const field = (
    <>
      <TextField label={label} inputMode="decimal" required value={text} onChange={setText} />
      <Slider
        label={`${label} slider`}
        {...range}
        value={clamp(amount ?? 0, range)}
        text={text}
        onChange={(to) => setText(chips(to, scale))}
      />
      <p class="muted spread">
        <span>
          {chips(range.min, scale)} to {chips(range.max, scale)}
        </span>
        {session.me && (
          <span>
            You have {chips(balanceOf(currency), scale)} {currencyName(summary)}
          </span>
        )}
      </p>
      {broke && (
        <button type="button" onClick={() => session.attempt(() => session.refill())}>
          Refill my play chips
        </button>
      )}
    </>
  );
  const read = () => {
    if (amount === undefined) throw new Error(`Write the amount like ${chips(range.max, scale)}.`);
    return amount;
  };
  return { field, read };
}

export function BuyIn({ table, summary, seat, onClose }: Props & { seat?: number }) {
  const [name, setName] = useState(suggestedName);
  const [seed, setSeed] = useState("");
  const [waits, setWaits] = useState(false);
  const range = { min: summary.min_buy_in, max: summary.max_buy_in };
  const amount = useAmount(
    "Buy-in",
    summary,
    range,
    session.me ? balanceOf(summary.currency) : range.max,
  );
  const sit = async () => {
    const buy_in = amount.read();
    if (seed.trim()) table.seeds.typed = checkedSeed(seed, summary.mode);
    await session.signIn(name);
    await table.sit({ buy_in, seat, wait_for_big_blind: waits });
    onClose();
  };
  return (
    <Dialog title="Take a seat" onClose={onClose}>
      <Form submit="Sit down" onSubmit={sit}>
        <NameField value={name} onChange={setName} />
        {amount.field}
        <ModeNote mode={summary.mode} />
        <details>
          <summary>More options</summary>
          <Toggle label="Wait for the big blind" on={waits} onChange={setWaits} />
          {summary.mode !== "csprng" && (
            <TextField
              label="My own seed"
              placeholder="Random unless you type one"
              value={seed}
              onChange={setSeed}
            />
          )}
        </details>
      </Form>
    </Dialog>
  );
}

export function TopUp({ table, summary, onClose }: Props) {
  const stack = table.mine?.stack ?? 0;
  const max = summary.max_buy_in;
  const range = { min: Math.min(max, Math.max(stack + 1, summary.min_buy_in)), max };
  const amount = useAmount(
    "Bring my stack up to",
    summary,
    range,
    stack + balanceOf(summary.currency),
  );
  const topUp = async () => {
    const inHand = table.state?.hand && !table.state.hand.result;
    await table.request("top_up", { to: amount.read() });
    if (stack === 0) await table.request("sit_in");
    else if (inHand) session.notify("The chips are added when this hand ends.");
    onClose();
  };
  return (
    <Dialog title="Top up" onClose={onClose}>
      <Form submit="Add chips" onSubmit={topUp}>
        {amount.field}
      </Form>
    </Dialog>
  );
}

export function JoinWaitingList({ table, summary, onClose }: Props) {
  const [name, setName] = useState(suggestedName);
  const join = async () => {
    await session.signIn(name);
    await table.request("join_waiting_list", { invite: table.invite });
    onClose();
  };
  return (
    <Dialog title="Wait for a seat" onClose={onClose}>
      <Form submit="Join the list" onSubmit={join}>
        <NameField value={name} onChange={setName} />
        <ModeNote mode={summary.mode} />
      </Form>
    </Dialog>
  );
}

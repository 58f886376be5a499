// The betting controls. The three large buttons never move or change their kind, so that a click
// meant for a choice in advance cannot land on a call, and the focus stays between turns.
import { useState } from "preact/hooks";
import type { OpenTable } from "../app/open_table";
import { session } from "../app/session";
import { type Advance, clamp, inAdvance, potRaise, type Range, raiseRange } from "../poker/betting";
import { chips, parseChips } from "../poker/format";
import { type Hand, highestBet, type Player } from "../poker/hand";
import type { Turn } from "../protocol/messages";
import { Slider } from "../ui/fields";

interface Props {
  table: OpenTable;
  hand: Hand;
  me: Player;
  scale: number;
}

interface SizingProps extends Props {
  turn: Turn;
  range: Range;
  text: string;
  onText: (text: string) => void;
  onRaise: () => void;
}

function Sizing({ hand, me, scale, turn, range, text, onText, onRaise }: SizingProps) {
  const amount = parseChips(text, scale);
  const choose = (to: number) => onText(chips(clamp(to, range), scale));
  const presets: [string, number][] = [
    ["Min", range.min],
    ["½ pot", potRaise(hand, turn, 0.5)],
    ["Pot", potRaise(hand, turn, 1)],
    [range.max === me.stack + me.bet ? "All in" : "Max", range.max],
  ];
  return (
    <div class="sizing">
      {presets.map(([name, to], i) => (
        <button
          key={name}
          type="button"
          aria-keyshortcuts={String(i + 1)}
          aria-pressed={amount === to}
          onClick={() => choose(to)}
        >
          {name}
        </button>
      ))}
      <Slider
        label="Bet size"
        {...range}
        value={clamp(amount ?? 0, range)}
        text={text}
        onChange={choose}
      />
      <input
        aria-label="Bet amount"
        inputMode="decimal"
        autocomplete="off"
        value={text}
        aria-invalid={amount === undefined || clamp(amount, range) !== amount}
        onFocus={(event) => event.currentTarget.select()}
        onInput={(event) => onText(event.currentTarget.value)}
        onKeyDown={(event) => event.key === "Enter" && onRaise()}
      />
    </div>
  );
}

function InAdvance({ table, hand, me, scale }: Props) {
  const owed = Math.min(me.stack, highestBet(hand) - me.bet);
  const option = (choice: Advance["choice"], label: string, key?: string) => {
    const chosen = table.advance?.choice === choice;
    const toggle = () => {
      table.advance = chosen ? undefined : inAdvance(choice, hand);
      session.changed();
    };
    return (
      <button
        type="button"
        class="advance"
        aria-pressed={chosen}
        aria-keyshortcuts={key}
        onClick={toggle}
      >
        {label}
      </button>
    );
  };
  return (
    <fieldset class="sizing" aria-label="In advance">
      {option("check_or_fold", "Check/fold", "X")}
      {option("check_or_call", owed > 0 ? `Call ${chips(owed, scale)}` : "Check")}
    </fieldset>
  );
}

function Move(props: {
  kind: string;
  shortcut: string;
  label: string;
  amount?: string;
  onClick?: () => void;
}) {
  const { kind, shortcut, label, amount, onClick } = props;
  return (
    <button
      type="button"
      class={`move ${kind}`}
      aria-keyshortcuts={shortcut}
      aria-disabled={!onClick}
      onClick={onClick}
    >
      {label} {amount && <b>{amount}</b>}
      {session.settings.shortcuts && (
        <span class="key" aria-hidden="true">
          {shortcut}
        </span>
      )}
    </button>
  );
}

export function Actions(props: Props) {
  const { table, hand, me, scale } = props;
  const [typed, setTyped] = useState({ turn: -1, text: "" });
  const turn = table.myTurn;
  const range = turn && raiseRange(turn);
  const text = typed.turn === turn?.turn ? typed.text : chips(range?.min ?? 0, scale);
  const to = parseChips(text, scale);
  const legal = range && to !== undefined && clamp(to, range) === to;
  const raise = () => legal && table.act("raise", to);
  const raiseName = highestBet(hand) > 0 ? "Raise" : "Bet";
  const call = turn?.call ?? Math.min(me.stack, highestBet(hand) - me.bet);
  const waits = hand.turn && hand.turn.seat !== me.seat && !me.folded && me.stack > 0;
  return (
    <div class="actions">
      {range && range.min < range.max && (
        <Sizing
          {...props}
          {...{ turn, range, text }}
          onText={(text) => setTyped({ turn: turn.turn, text })}
          onRaise={raise}
        />
      )}
      {waits && <InAdvance {...props} />}
      <div class="moves">
        <Move
          kind="fold"
          shortcut="F"
          label="Fold"
          onClick={turn && call > 0 ? () => table.act("fold") : undefined}
        />
        <Move
          kind="call"
          shortcut="C"
          label={call > 0 ? "Call" : "Check"}
          amount={turn && call > 0 ? chips(call, scale) : undefined}
          onClick={turn && (() => table.act(call > 0 ? "call" : "check"))}
        />
        <Move
          kind="raise"
          shortcut="R"
          label={
            legal && to === me.stack + me.bet
              ? "All in"
              : raiseName + (legal && raiseName === "Raise" ? " to" : "")
          }
          amount={legal ? chips(to, scale) : undefined}
          onClick={legal ? raise : undefined}
        />
      </div>
    </div>
  );
}

import { useMemo, useState } from "preact/hooks";
import type { Note } from "../app/archive";
import { playerAt } from "../poker/hand";
import { replay } from "../poker/replay";
import { castOf } from "../poker/table";
import type { MyHand } from "../protocol/messages";
import { Felt } from "../table/felt";
import { LogLine } from "../table/talk";
import { Dialog } from "../ui/dialog";
import { MarkBadge } from "../ui/fairness";
import { Stepper } from "../ui/stepper";

interface Props {
  mine: MyHand;
  names: Record<string, string>;
  note?: Note;
  onClose: () => void;
}

export function Replayer({ mine, names, note, onClose }: Props) {
  const { rules, players, hand_id } = mine.record.body;
  const dealtIn = players.map(({ seat, player, stack }) => {
    return { seat, player, stack, name: names[player] ?? `Seat ${seat}`, sitting_out: false };
  });
  const steps = useMemo(() => replay(mine, castOf(dealtIn, rules)), [mine]);
  const [step, setStep] = useState(0);
  const { hand, lines = [] } = steps[step] ?? {};
  const seats = dealtIn.map((o) => ({ ...o, stack: playerAt(hand, o.seat)?.stack ?? o.stack }));
  return (
    <Dialog title={`Hand ${hand_id}`} onClose={onClose} wide>
      <Felt rules={rules} seats={seats} hand={hand} mySeat={mine.seat} />
      <div class="caption" role="status">
        {lines.map((line) => (
          <LogLine key={line.text} line={line} />
        ))}
      </div>
      <Stepper step={step} last={steps.length - 1} onStep={setStep} stepMs={1_000} />
      {note && (
        <p class="row">
          <MarkBadge mark={note.verdict.mark} />
          <span class="muted">{note.verdict.reason}</span>
          {note.link && (
            <a href={note.link} target="_blank" rel="noopener">
              Open in the verifier
            </a>
          )}
        </p>
      )}
    </Dialog>
  );
}

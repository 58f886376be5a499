import { useEffect, useState } from "preact/hooks";
import { Slider } from "./fields";
import { Icon, type IconName } from "./icon";

interface Props {
  step: number;
  last: number;
  onStep: (step: number) => void;
  stepMs: number;
}

/** Moves through the steps 0 to `last`, by hand or by itself. */
export function Stepper({ step, last, onStep, stepMs }: Props) {
  const [playing, setPlaying] = useState(false);
  useEffect(() => {
    if (!playing) return;
    if (step >= last) return setPlaying(false);
    const timer = setTimeout(() => onStep(step + 1), stepMs);
    return () => clearTimeout(timer);
  }, [playing, step, last]);
  const go = (to: number) => {
    setPlaying(false);
    onStep(Math.max(0, Math.min(last, to)));
  };
  const toggle = () => {
    if (step >= last) onStep(0);
    setPlaying(!playing);
  };
  const button = (icon: IconName, label: string, onClick: () => void) => (
    <button type="button" aria-label={label} onClick={onClick}>
      <Icon name={icon} />
    </button>
  );
  return (
    <div class="stepper">
      {button("first", "First step", () => go(0))}
      {button("back", "Previous step", () => go(step - 1))}
      {button(playing ? "pause" : "play", playing ? "Pause" : "Play", toggle)}
      {button("next", "Next step", () => go(step + 1))}
      {button("last", "Last step", () => go(last))}
      <Slider
        label="Step"
        min={0}
        max={last}
        value={step}
        text={`${step} of ${last}`}
        onChange={go}
      />
    </div>
  );
}

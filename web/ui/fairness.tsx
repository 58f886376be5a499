// How the modes and the verdicts are put to a player.
import type { Mark } from "../fairness/testimony";
import type { Mode } from "../protocol/record";
import { Icon, type IconName } from "./icon";

export const modes: Record<Mode, { name: string; proves: string; folded: string }> = {
  sealed: {
    name: "Sealed",
    proves: "Your seed helps shuffle every hand, and each card is proved as it arrives.",
    folded: "Folded cards stay secret.",
  },
  "table-seed": {
    name: "Table seed",
    proves: "Hands are proved once the server reveals its seed, which you can ask for at any time.",
    folded: "Folded cards become public then.",
  },
  "per-hand": {
    name: "Per hand",
    proves: "Your seed helps shuffle every hand, and the deck is proved when the hand ends.",
    folded: "Folded cards become public then.",
  },
  csprng: {
    name: "Server random",
    proves:
      "The server shuffles alone and signs a hash of each deck, which only an auditor can check.",
    folded: "Folded cards stay secret.",
  },
};

export const ModeNote = ({ mode }: { mode: Mode }) => (
  <p class="mode-note">
    {modes[mode].proves} <strong>{modes[mode].folded}</strong>
  </p>
);

const marks: Record<Mark, [IconName, string]> = {
  proved: ["proved", "Proved"],
  awaiting: ["awaiting", "Awaiting reveal"],
  failed: ["failed", "Failed"],
  signed: ["shield", "Signed only"],
  live: ["shield", "In play"],
  void: ["shield", "Voided"],
};

export const MarkBadge = ({ mark, text }: { mark: Mark; text?: string }) => (
  <span class={`mark ${mark}`}>
    <Icon name={marks[mark][0]} /> {text ?? marks[mark][1]}
  </span>
);

// The tokens that this browser holds. A sign-in link does not cost a guest their chips.
import { load, save } from "./stored";

const byPreference = ["account", "jwt", "guest"] as const;
type Kind = (typeof byPreference)[number];

// A guest's token is their only key, so one that is refused is set aside and not erased.
let refusedGuest: string | undefined;

export function tokenRefused(kind: Kind): void {
  if (kind === "guest") refusedGuest = load(kind);
  else save(kind, undefined);
}

export function heldToken(): { kind: Kind; token: string } | undefined {
  for (const kind of byPreference) {
    const token = load(kind);
    if (token && token !== refusedGuest) return { kind, token };
  }
  return undefined;
}

export function forgetAccount(): void {
  save("account", undefined);
  save("jwt", undefined);
}

/** Takes the token of a sign-in link out of the address, so that it is not bookmarked or shared. */
export function takeSignInLink(): boolean {
  const token = new URLSearchParams(location.hash.slice(1)).get("token");
  if (!token) return false;
  forgetAccount();
  save(token.split(".").length === 3 ? "jwt" : "account", token);
  history.replaceState(null, "", "#/");
  return true;
}

const pick = (words: string) => {
  const list = words.split(" ");
  return list[Math.floor(Math.random() * list.length)];
};

export const suggestedName = `${pick("Bold Calm Keen Lucky Quick Sly Swift Wild")} ${pick(
  "Bear Crow Fox Hare Hawk Lynx Otter Owl Seal Wolf",
)}`;

import { save } from "./stored";

export type Route = { page: "lobby" | "tables" | "history" } | { page: "table"; id: string };

export const tableHref = (id: string): string => `#/table/${id}`;

export const inviteLink = (id: string, invite: string): string =>
  new URL(`${tableHref(id)}?${new URLSearchParams({ invite })}`, location.href).href;

export function currentRoute(): Route {
  const [, page, id] = /^#\/(\w+)(?:\/([\w-]+))?/.exec(location.hash) ?? [];
  if (page === "table" && id) return { page, id };
  return { page: page === "tables" || page === "history" ? page : "lobby" };
}

export function takeInvite(): void {
  const route = currentRoute();
  const invite = new URLSearchParams(location.hash.split("?")[1]).get("invite");
  if (route.page === "table" && invite) save(`invite:${route.id}`, invite);
}

import { render } from "preact";
import { App } from "./app";
import { allowSound } from "./chime";
import { takeSignInLink } from "./identity";
import { currentRoute, takeInvite } from "./route";
import { session } from "./session";

function follow(): void {
  takeInvite();
  const route = currentRoute();
  if (route.page === "table") session.open(route.id);
  session.changed();
}

addEventListener("hashchange", () => (takeSignInLink() ? location.reload() : follow()));
for (const gesture of ["click", "keydown"]) addEventListener(gesture, allowSound, { once: true });

takeSignInLink();
follow();
render(<App />, document.body);
session.connection.start();

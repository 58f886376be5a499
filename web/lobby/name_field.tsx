import { session } from "../app/session";
import { TextField } from "../ui/fields";

/** Asks a newcomer's name. One who is signed in has one. */
export const NameField = (props: { value: string; onChange: (name: string) => void }) =>
  session.me ? null : <TextField label="Your name" required maxLength={32} {...props} />;

import { useEffect, useState } from "preact/hooks";
import { HistoryAudit } from "../fairness/history";
import { plural } from "../poker/format";
import { MarkBadge } from "../ui/fairness";
import { Fact, TextField } from "../ui/fields";

/** Far above the longest row. It bounds the memory spent on a file that is not a history. */
const maxLine = 1 << 20;
const sliceMs = 50;

async function* linesOf(file: File): AsyncGenerator<string> {
  const reader = file.stream().pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    const lines = (rest + part.value).split(/\r\n?|\n/);
    // A CR at the very end may be half of a CRLF.
    rest = part.value.endsWith("\r") ? `${lines.splice(-2)[0]}\r` : (lines.pop() ?? "");
    yield* lines;
    if (rest.length > maxLine) break;
  }
  yield rest;
}

interface Progress {
  audit: HistoryAudit;
  share: number;
  done?: boolean;
  error?: string;
}

function useAudit(file: File | undefined, key: string): Progress | undefined {
  const [progress, setProgress] = useState<Progress>();
  useEffect(() => {
    if (!file) return;
    const audit = new HistoryAudit(key || undefined);
    let wanted = true;
    const report = (more: Partial<Progress>) => wanted && setProgress({ audit, share: 0, ...more });
    const run = async () => {
      let read = 0;
      let drawn = 0;
      for await (const line of linesOf(file)) {
        if (!wanted || audit.failure) break;
        audit.read(line);
        read += line.length;
        if (performance.now() - drawn < sliceMs) continue;
        report({ share: read / file.size });
        await new Promise((resume) => setTimeout(resume));
        drawn = performance.now();
      }
    };
    run().then(
      () => report({ done: true }),
      () => report({ error: "The file could not be read." }),
    );
    return () => {
      wanted = false;
    };
  }, [file, key]);
  return progress;
}

function Report({ audit, pinned }: { audit: HistoryAudit; pinned: boolean }) {
  const { failure, rows, hands, awaiting, gaps } = audit;
  if (failure)
    return (
      <p class="finding">
        <MarkBadge mark="failed" /> Line {failure.line}: {failure.reason}
      </p>
    );
  if (rows === 0)
    return (
      <p class="finding">
        <MarkBadge mark="failed" /> The file holds no rows.
      </p>
    );
  return (
    <>
      <p class="row">
        <MarkBadge
          mark={hands.proved > 0 ? "proved" : "signed"}
          text={`${plural(hands.proved, "hand")} proved`}
        />
        {awaiting > 0 && <MarkBadge mark="awaiting" text={`${awaiting} awaiting a reveal`} />}
        {hands.signed > 0 && <MarkBadge mark="signed" text={`${hands.signed} signed only`} />}
        {hands.void > 0 && <MarkBadge mark="void" text={`${hands.void} voided`} />}
      </p>
      <p>
        {plural(rows, "signed row")} of {audit.tables.join(", ")}
        {gaps === 0 && ", linked from the first with none missing"}.
      </p>
      {gaps > 0 && (
        <p class="problem">
          This is not a whole history: rows are missing in {plural(gaps, "place")}.
        </p>
      )}
      <dl class="facts">
        <Fact
          name={
            pinned
              ? "Signed by your key"
              : "Signed by the file’s own key; compare it with the one you know"
          }
          value={audit.key}
        />
      </dl>
    </>
  );
}

export function HistoryFile() {
  const [file, setFile] = useState<File>();
  const [keyText, setKeyText] = useState("");
  const key = keyText.trim().toLowerCase();
  const keyIsWhole = /^([0-9a-f]{64})?$/.test(key);
  const progress = useAudit(keyIsWhole ? file : undefined, key);
  const drop = (event: DragEvent) => {
    event.preventDefault();
    setFile(event.dataTransfer?.files[0] ?? file);
  };
  return (
    <section class="box" aria-label="A whole history">
      <h2>A whole history</h2>
      <p class="muted">
        Checks every link, signature, seed and public card. <code>fairdeal verify</code> also
        replays the betting.
      </p>
      <label class="drop" onDragOver={(event) => event.preventDefault()} onDrop={drop}>
        <strong>{file?.name ?? "Drop a history file here"}</strong>
        <span class="muted">or choose one. It has a row of JSON on each line.</span>
        <input
          type="file"
          class="unseen"
          onChange={(event) => setFile(event.currentTarget.files?.[0] ?? file)}
        />
      </label>
      <TextField label="Server key (optional)" value={keyText} onChange={setKeyText} />
      <div class="report" role="status">
        {!keyIsWhole && <p class="problem">A key is 64 hex digits.</p>}
        {keyIsWhole && progress?.done && <Report audit={progress.audit} pinned={key !== ""} />}
        {progress?.error && <p class="problem">{progress.error}</p>}
      </div>
      {keyIsWhole && progress && !progress.done && !progress.error && (
        <progress aria-label="Checking" value={progress.share} />
      )}
    </section>
  );
}

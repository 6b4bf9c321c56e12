import { useMutation } from "@tanstack/react-query";
import { callApi } from "@watchpost/contracts/api/client";
import { importList } from "@watchpost/contracts/api/operations/import-list";
import { grouped } from "@watchpost/contracts/grouped";
import type { ListPreview } from "@watchpost/contracts/imported-list";
import { countOfKind, KIND_NOUNS } from "@watchpost/contracts/plan";
import { countOf } from "@watchpost/contracts/report-outline";
import type { TargetKind } from "@watchpost/contracts/target/target";
import { useHost } from "@watchpost/host";
import type { ReactElement, ReactNode } from "react";
import { ActionForm } from "./action-form.tsx";
import { Button } from "./button.tsx";
import { downloadText } from "./download.tsx";
import { Checkbox, Field, focus, TextArea } from "./field.tsx";
import { Cluster, Muted, Stack } from "./layout.tsx";
import { Notice } from "./tone.tsx";

const MOST_SHOWN = 5;

export const CONSENT_WORDS = "GDPR consent: each number is mine, or its holder has agreed to its being checked";

function Preview({ kind, list }: { kind: TargetKind; list: ListPreview }): ReactElement {
  const { targets, badRows, duplicates, notes } = list;
  const lines = badRows.map(({ row, text, message }) => `Row ${row}, “${text}”: ${message}`);
  const more = targets.length > MOST_SHOWN ? `, and ${grouped(targets.length - MOST_SHOWN)} more` : "";
  return (
    <>
      <div ref={focus} tabIndex={-1}>
        <Notice tone={targets.length > 0 ? "good" : "bad"} icon={targets.length > 0 ? "pass" : "fail"}>
          {targets.length > 0 ? (
            <>
              <b>{countOfKind(targets.length, kind)} found.</b> {targets.slice(0, MOST_SHOWN).join(", ")}
              {more}
            </>
          ) : (
            `No valid ${kind === "phone" ? "phone numbers" : KIND_NOUNS[kind][1]} found in the file.`
          )}
        </Notice>
      </div>
      {lines.length > 0 && (
        <Notice tone="caution" icon="warn">
          <b>{countOf(lines.length, "row")} will be left out.</b>
          <ul>
            {lines.slice(0, MOST_SHOWN).map((line, at) => (
              <li key={at}>{line}</li>
            ))}
          </ul>
          {lines.length > MOST_SHOWN && (
            <Button size="small" icon="download" onClick={() => downloadText("bad-rows.txt", lines.join("\n"))}>
              Download them all
            </Button>
          )}
        </Notice>
      )}
      <Muted>
        {[duplicates > 0 && `Dropped ${countOf(duplicates, "duplicate")}.`, ...notes].filter(Boolean).join(" ")}
      </Muted>
    </>
  );
}

interface ListUploadProps {
  kind: TargetKind;
  /** Draws what adds the previewed targets. `restart` goes back to the empty form. */
  children: (targets: string[], restart: () => void) => ReactNode;
}

/** Reads a file or a pasted list, and shows what is in it before anything is added. */
export function ListUpload({ kind, children }: ListUploadProps): ReactElement {
  const { lists } = useHost().site;
  const { data, mutateAsync, reset } = useMutation({
    mutationFn: (file: File) => callApi(importList, { params: { kind }, query: { name: file.name.slice(-255) }, file }),
  });
  const megabytes = lists && `${Number((lists.bytes / 2 ** 20).toPrecision(2))} MB`;

  if (data) {
    return (
      <Stack>
        <Preview kind={kind} list={data} />
        {data.targets.length > 0 && children(data.targets, reset)}
        <Cluster>
          <Button variant="quiet" size="small" icon="back" onClick={reset}>
            Choose another list
          </Button>
        </Cluster>
      </Stack>
    );
  }
  return (
    <ActionForm
      submit="Preview the list"
      variant="secondary"
      action={async (field, form) => {
        const chosen = form.querySelector<HTMLInputElement>("[type=file]")?.files?.[0];
        if (kind === "phone" && !field("consent")) throw new Error("Please accept the GDPR consent before uploading.");
        if (!chosen && !field("pasted").trim())
          throw new Error(
            kind === "phone" ? "Please enter at least one valid phone number." : "Choose a file, or paste a list.",
          );
        if (chosen && field("pasted").trim()) throw new Error("Use either the file or the pasted list, one at a time.");
        const file = chosen ?? new File([field("pasted")], "pasted.txt");
        if (lists && file.size > lists.bytes) throw new Error(`The file is over the limit of ${megabytes}.`);
        await mutateAsync(file);
      }}
    >
      <Field
        type="file"
        label="A file"
        accept=".csv,.txt,.xlsx,.xls"
        required={false}
        hint={`.csv, .txt, .xlsx or .xls${lists ? `, up to ${megabytes} and ${grouped(lists.rows)} rows` : ""}. We find the column, and do not keep the file.`}
      />
      <TextArea
        name="pasted"
        label="Or paste a list"
        rows={3}
        hint="One a line, or with commas or semicolons between."
      />
      {kind === "phone" && <Checkbox name="consent">{CONSENT_WORDS}</Checkbox>}
    </ActionForm>
  );
}

import { useMutation } from "@tanstack/react-query";
import type { ListedClient } from "@watchpost/contracts/client";
import { KINDS } from "@watchpost/contracts/target/kinds";
import type { TargetKind } from "@watchpost/contracts/target/target";
import { formatTargetCount } from "@watchpost/format/plans";
import { useHost } from "@watchpost/host";
import { Button } from "@watchpost/ui/button";
import { DialogButton } from "@watchpost/ui/dialog";
import { Card, Cluster, Muted, Section } from "@watchpost/ui/layout";
import { ListUpload } from "@watchpost/ui/list-upload";
import { RemovableList } from "@watchpost/ui/removable-list";
import { SubmitField } from "@watchpost/ui/submit-field";
import { lazy, Suspense, type ReactElement, type SubmitEvent } from "react";
import { Link, useSearchParams } from "react-router-dom";
import type { TargetChecks } from "../../basket/use-target-checks.ts";
import { readTarget } from "./read-target.ts";
import { TargetNotices } from "./target-notices.tsx";

const MOST_SHOWN = 12;

/** It brings a report's schemas, so it is fetched only for a link from a report. */
const ScanNote = lazy(async () => ({ default: (await import("./scan-note.tsx")).ScanNote }));

interface TargetListProps {
  kind: TargetKind;
  targets: string[];
  /** `clients` says whose the newly added ones are. */
  setTargets: (targets: string[], clients?: ListedClient[]) => void;
  checks: TargetChecks;
  /** What is in the box and has not been added yet. */
  typed: string;
  setTyped: (typed: string) => void;
  /** The upload is the main way in, and is on the page rather than in a dialog. */
  isBulk: boolean;
  isSubscribed: boolean;
}

export function TargetList({ kind, targets, setTargets, checks, ...props }: TargetListProps): ReactElement {
  const { typed, setTyped, isBulk, isSubscribed } = props;
  const { noun, plural } = KINDS[kind];
  const { site } = useHost();
  const scanId = useSearchParams()[0].get("scan");
  const { usable } = checks;
  const add = (more: string[], clients?: ListedClient[]): void =>
    setTargets([...new Set([...targets, ...more])], clients);
  const adding = useMutation({
    mutationFn: () => readTarget(kind, typed, site),
    onSuccess(target) {
      add([target]);
      setTyped("");
    },
  });
  const addTyped = (event: SubmitEvent): void => {
    event.preventDefault();
    adding.mutate();
  };
  const addList = (found: { targets: string[]; clients: ListedClient[] }, finish: () => void): void => {
    add(found.targets, found.clients);
    finish();
  };
  const article = /^[aeiou]/.test(noun) ? "an" : "a";
  const upload = (close?: () => void): ReactElement => (
    <ListUpload kind={kind}>
      {(found, restart) => (
        <Cluster>
          <Button variant="primary" onClick={() => addList(found, close ?? restart)}>
            Add {formatTargetCount(found.targets.length, kind)}
          </Button>
        </Cluster>
      )}
    </ListUpload>
  );

  if (isSubscribed) {
    return (
      <Muted>
        This workspace has a plan of this kind. Add {plural} to it from your <Link to="/dashboard">dashboard</Link>.
      </Muted>
    );
  }
  return (
    <Section title={targets.length > 0 ? `For ${formatTargetCount(usable.length, kind)}` : "No Scan Data Found"}>
      <Suspense>{scanId && <ScanNote id={scanId} targets={targets} />}</Suspense>
      <Card>
        {targets.length === 0 ? (
          <Muted>
            Add the {noun} that the plan is for, or <Link to="/">run a free scan</Link> first.
          </Muted>
        ) : (
          usable.length > 0 && (
            <RemovableList
              targets={usable}
              most={MOST_SHOWN}
              remove={(target) => setTargets(targets.filter((one) => one !== target))}
            />
          )
        )}
        <TargetNotices kind={kind} checks={checks} removeRefused={() => setTargets(usable)} />
        {isBulk ? (
          upload()
        ) : (
          <form onSubmit={addTyped}>
            <SubmitField
              label={`Add ${targets.length > 0 ? "another" : article} ${noun}`}
              hint=""
              error={adding.error?.message}
              value={typed}
              autoCapitalize="none"
              spellCheck={false}
              onChange={({ target }) => setTyped(target.value)}
              button={
                <Button type="submit" size="large" busy={adding.isPending} disabled={!typed.trim()}>
                  Add
                </Button>
              }
            />
          </form>
        )}
        {(!isBulk || targets.length > 1) && (
          <Cluster>
            {!isBulk && (
              <DialogButton size="small" label="Upload a list" title={`A list of ${plural}`}>
                {upload}
              </DialogButton>
            )}
            {targets.length > 1 && (
              <Button size="small" variant="quiet" onClick={() => setTargets([])}>
                Remove all
              </Button>
            )}
          </Cluster>
        )}
      </Card>
    </Section>
  );
}

/** Each column's role: as a control above its first cells, and for a run of columns at once. */

import { useState } from "preact/hooks";
import type { FileAccount, FirstCells, Options } from "../../engine/views";
import { plural, whole } from "../../state/format";
import { type Role, roleOf } from "../../state/roles";
import { Button } from "../../widgets/buttons";
import { Fold } from "../../widgets/Fold";
import { choicesFrom, Select } from "../../widgets/fields";
import { Scroll } from "../../widgets/tables";
import { optionsGiving } from "./Guesses";

const TITLES = { text: "text", category: "category", number: "number", unused: "not used", label: "label" };
const ROLES = choicesFrom<Role>(TITLES);

type Change = (changes: Options) => void;

interface Props {
  file: FileAccount;
  firstRows: FirstCells[];
  /** Null for rows that are in no file, and so can be read in only one way. */
  change: Change | null;
}

export function FirstRows({ file, firstRows, change }: Props) {
  const control = (column: number, role: Role) =>
    change ? (
      <select
        class="data-role"
        aria-label={`Role of column ${column + 1}`}
        aria-description={file.columns[column]}
        value={role}
        onChange={(event) => change(optionsGiving(file, [column], event.currentTarget.value as Role))}
      >
        {ROLES.map(([each, title]) => (
          <option key={each} value={each}>
            {title}
          </option>
        ))}
      </select>
    ) : (
      <span class="data-role">{TITLES[role]}</span>
    );
  const shown = firstRows.map((first) => ({ ...first, role: roleOf(file, first.column) }));
  const hidden = file.columns.length - shown.length;
  return (
    <>
      <Scroll>
        <table class="data-first-rows">
          <caption class="unseen">The first rows, as read</caption>
          <thead>
            <tr>
              {shown.map(({ column, role }) => (
                <th key={column} scope="col" data-role={role}>
                  {control(column, role)} <bdi>{file.columns[column]}</bdi>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {shown[0].cells.map((_, row) => (
              <tr key={row}>
                {shown.map(({ column, cells, role }) => (
                  <td key={column} data-role={role}>
                    <div dir="auto">{cells[row]}</div>
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </Scroll>
      {hidden > 0 && <p class="hint">Not shown here: {plural(hidden, "more column")}.</p>}
    </>
  );
}

export function ManyRoles({ file, change }: { file: FileAccount; change: Change }) {
  const roles = file.columns.map((_, at) => roleOf(file, at));
  const tally = ROLES.map(([role, title]) => [roles.filter((each) => each === role).length, title] as const);
  const hint = tally.filter(([count]) => count).map(([count, title]) => `${title}: ${whole(count)}`);
  return (
    <Fold title="Set many roles at once" hint={hint.join(" · ")}>
      <Run key={file.columns.join()} file={file} roles={roles} change={change} />
    </Fold>
  );
}

function Run({ file, roles, change }: { file: FileAccount; roles: Role[]; change: Change }) {
  const [from, setFrom] = useState(0);
  const [to, setTo] = useState(roles.length - 1);
  const [role, setRole] = useState<Role>("category");
  const choices = file.columns.map((name, at) => [at, `${name} (${TITLES[roles[at]]})`] as const);
  const [first, last] = [Math.min(from, to), Math.max(from, to)];
  const run = [...roles.keys()].filter((at) => first <= at && at <= last && roles[at] !== "label");
  return (
    <div class="row data-guesses">
      <Select label="From" choices={choices} value={from} onChange={setFrom} />
      <Select label="Up to" choices={choices} value={to} onChange={setTo} />
      <Select label="New role" choices={ROLES.filter(([each]) => each !== "label")} value={role} onChange={setRole} />
      <Button disabled={!run.length} onClick={() => change(optionsGiving(file, run, role))}>
        Set {plural(run.length, "column")}
      </Button>
    </div>
  );
}

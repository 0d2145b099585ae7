import { batch, effect, signal } from "@preact/signals";
import { TableEditor, useCheck } from "../../panels/TableEditor";
import { notice } from "../../state/notice";
import { go } from "../../state/route";
import { opened, type Settings, settings, type TypedTables, text } from "../../state/work";
import { Button } from "../../widgets/buttons";
import { Fold } from "../../widgets/Fold";
import { Segmented } from "../../widgets/fields";

const VARIANTS = [
  ["multinomial", "Multinomial"],
  ["bernoulli", "Bernoulli"],
] as const;
const KINDS = [
  ["probabilities", "Probabilities"],
  ["counts", "Counts"],
] as const;
const HINTS = {
  probabilities: {
    multinomial: "For each word, the chance that a word drawn from the class is this one.",
    bernoulli: "For each word, the chance that a document of the class has it.",
  },
  counts: {
    multinomial: "For each word, how often it occurs in the class. The smoothing in Settings is added.",
    bernoulli: "For each word, how many documents of the class have it. The smoothing in Settings is added.",
  },
};

/** Kept here, so that a half-typed table outlasts a visit to another tab. */
const draft = signal<TypedTables>({
  kind: "probabilities",
  classes: [
    ["A", ""],
    ["B", ""],
  ],
  words: ["W1", "W2", "W3"].map((word) => [word, ["", ""]]),
});
const variant = signal("bernoulli");

const inUse = (): TypedTables | null => (opened.value && "tables" in opened.value ? opened.value.tables : null);

effect(() => {
  draft.value = inUse() ?? draft.peek();
});
effect(() => {
  if (inUse()) variant.value = String(settings.value.variant ?? "multinomial");
});

export function TablesFold() {
  return (
    <Fold title="Type a model in as a table" hint="probabilities or counts, with no training text" open={!!inUse()}>
      <TableForm />
    </Fold>
  );
}

/** A new table starts from plain settings: those that suited the training data could keep its words from matching. */
function settingsForTable(): Settings {
  const { variant: _, count_once, ...rest } = settings.value;
  const kept = Object.entries(rest).filter(([name]) => inUse() || name === "smoothing");
  return { ...Object.fromEntries(kept), ...(variant.value === "multinomial" ? {} : { variant: variant.value }) };
}

function TableForm() {
  const tables = draft.value;
  const chosen = settingsForTable();
  const check = useCheck(tables, chosen);
  const edit = (next: TypedTables) => {
    draft.value = next;
  };

  function use() {
    const before = { settings: settings.value, opened: opened.value, text: text.value };
    const undo = () =>
      batch(() => {
        settings.value = before.settings;
        opened.value = before.opened;
        text.value = before.text;
        notice.value = null;
      });
    batch(() => {
      if (!inUse()) text.value = tables.words[0][0];
      opened.value = { name: "Typed table", tables };
      settings.value = chosen;
      go({ tab: "try" });
    });
    if (Object.keys(before.settings).some((name) => name !== "variant" && !(name in chosen))) {
      const message = "The table starts from the default settings.";
      notice.value = { kind: "info", message, actions: [{ title: "Undo", run: undo }] };
    }
  }

  return (
    <>
      <div class="row table-choices">
        <Segmented<string>
          label="Variant"
          choices={VARIANTS}
          value={variant.value}
          onChange={(next) => {
            variant.value = next;
          }}
        />
        <Segmented
          label="The values are"
          choices={KINDS}
          value={tables.kind}
          onChange={(kind) => edit({ ...tables, kind })}
        />
      </div>
      <p class="hint">
        {HINTS[tables.kind][variant.value === "bernoulli" ? "bernoulli" : "multinomial"]} Decimals and fractions both
        do.
      </p>
      <TableEditor value={tables} onChange={edit} settings={chosen} />
      <div class="row">
        <Button class="primary" disabled={check.updating || check.value?.problem !== null} onClick={use}>
          Use this model
        </Button>
        <span class="hint">Then classify a text by typing the words that it has. Any training data is kept.</span>
      </div>
    </>
  );
}

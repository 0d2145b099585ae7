import { useEffect, useRef } from "preact/hooks";
import { Arrivals } from "../screens/data/Arrivals";
import { Data } from "../screens/data/Data";
import { Paste } from "../screens/data/Paste";
import { Label } from "../screens/label/Label";
import { Learn } from "../screens/learn/Learn";
import { Quality } from "../screens/quality/Quality";
import { Safeguards } from "../screens/save/Safeguards";
import { Save } from "../screens/save/Save";
import { SettingsDrawer } from "../screens/settings/SettingsDrawer";
import { Try } from "../screens/try/Try";
import { useQuery } from "../state/query";
import { panel, tab } from "../state/route";
import { hasModel, opened, subjectOf, training } from "../state/work";
import { Palette } from "../widgets/ClassName";
import { Header, TITLES } from "./Header";
import { Help } from "./Help";
import { Messages, Status } from "./Status";
import "./shell.css";

const SCREENS = { try: Try, data: Data, quality: Quality, label: Label, learn: Learn };
const PANELS = { settings: SettingsDrawer, save: Save, help: Help, paste: Paste };
const NO_LABELS: string[] = [];

export function App() {
  const about = { training: training.value, model: opened.value };
  const labels = useQuery<string[]>("data.labels", hasModel.value ? { work: about } : null);
  const Screen = SCREENS[tab.value];
  const Panel = panel.value && PANELS[panel.value];
  const close = () => {
    panel.value = null;
  };

  const main = useRef<HTMLElement>(null);
  const shown = useRef(tab.value);
  useEffect(() => {
    document.title = tab.value === "try" ? "Naive Bayes Lab" : `${TITLES[tab.value]} · Naive Bayes Lab`;
    if (shown.current === tab.value) return;
    shown.current = tab.value;
    scrollTo(0, 0);
    if (!main.current?.contains(document.activeElement)) main.current?.focus({ preventScroll: true });
  }, [tab.value]);

  // On a phone, data is chosen far below the place where its results appear.
  const subject = hasModel.value ? subjectOf(about) : null;
  const earlier = useRef(subject);
  useEffect(() => {
    if (earlier.current !== null) scrollTo(0, 0);
    earlier.current = subject;
  }, [subject]);

  return (
    <Palette value={labels.value ?? NO_LABELS}>
      <Header />
      <main ref={main} tabIndex={-1} class="stack loose">
        <Messages />
        <Safeguards />
        <Screen />
      </main>
      <Status />
      {Panel && <Panel onClose={close} />}
      <Arrivals />
    </Palette>
  );
}

import { site } from "../engine/site";
import { hidden, present, presenting } from "../state/presentation";
import { href, openPanel, type Panel, panel, TABS, TITLES, tab } from "../state/route";
import { useSettingsForm } from "../state/settings";
import { opened, settings, training } from "../state/work";
import { Button } from "../widgets/buttons";
import { HistoryButtons } from "./History";

export function Header() {
  const form = useSettingsForm().value ?? (Object.keys(settings.value).length ? null : site.preview["settings.form"]);
  return (
    <header class="masthead">
      <a class="brand" href={href({ tab: null })}>
        Naive Bayes Lab
      </a>
      <nav aria-label="Screens">
        {TABS.filter((name) => !hidden.value.has(name)).map((name) => (
          <a key={name} href={href({ tab: name })} aria-current={name === tab.value ? "page" : undefined}>
            {TITLES[name]}
          </a>
        ))}
      </nav>
      <bdi class="data-name">{opened.value?.name ?? training.value?.name}</bdi>
      <div class="tools">
        <HistoryButtons />
        <PanelButton name="settings" title="Settings" detail={form?.summary} />
        <PanelButton name="save" title="Save" />
        <PanelButton name="help" title="Help" />
        <Button class="quiet present-button" onClick={() => present(!presenting.value)}>
          {presenting.value ? "Stop presenting" : "Present"}
        </Button>
      </div>
    </header>
  );
}

function PanelButton({ name, title, detail }: { name: Panel; title: string; detail?: string }) {
  if (hidden.value.has(name)) return null;
  const toggle = () => openPanel(panel.value === name ? null : name);
  return (
    <Button class="quiet" aria-haspopup="dialog" aria-expanded={panel.value === name} onClick={toggle}>
      {title} {detail && <span class="detail">{detail}</span>}
    </Button>
  );
}

import { report } from "../../state/notice";
import { useQuery } from "../../state/query";
import { changeSettings, type Form } from "../../state/settings";
import { opened, settings } from "../../state/work";
import { Answer } from "../../widgets/Answer";
import { Dialog } from "../../widgets/Dialog";

export function SettingsDrawer({ onClose }: { onClose: () => void }) {
  const form = useQuery<Form>("settings.form", { work: { settings: settings.value, model: opened.value } });
  return (
    <Dialog drawer title="Settings" onClose={onClose}>
      <Answer query={form}>
        {({ fields }) =>
          fields.map(({ name, title, value }) => (
            <label key={name} class="field">
              {title}
              <input
                value={String(value)}
                onChange={(event) => changeSettings({ [name]: event.currentTarget.value }).catch(report)}
              />
            </label>
          ))
        }
      </Answer>
    </Dialog>
  );
}

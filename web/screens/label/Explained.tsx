import { decide, labelWork } from "../../state/labelling";
import { useQuery } from "../../state/query";
import { go } from "../../state/route";
import { type Json, text } from "../../state/work";
import { Answer } from "../../widgets/Answer";
import { Dialog } from "../../widgets/Dialog";
import { Posterior } from "../../widgets/Verdict";
import { type Card, Choices, RowText } from "./Card";

interface Props {
  row: number;
  calibration: Json;
  onClose: () => void;
}

/** Why a row got its label, and a way to give it another. */
export function Explained({ row, calibration, onClose }: Props) {
  const query = useQuery<Card | null>("label.card", { work: labelWork.value, row, calibration });
  function showWorking(card: Card) {
    text.value = card.text;
    go({ tab: "try" });
  }
  function choose(card: Card, label: string) {
    decide(card, label);
    onClose();
  }
  return (
    <Dialog title="Why this label?" onClose={onClose}>
      <Answer query={query}>
        {(card) =>
          card && (
            <div class="stack">
              <RowText card={card} />
              {card.verdict && <Posterior verdict={card.verdict} />}
              <p>
                <button type="button" class="link" onClick={() => showWorking(card)}>
                  See the working for this text
                </button>
              </p>
              <h3>Decide it yourself</h3>
              <Choices card={card} onChoose={(label) => choose(card, label)} />
            </div>
          )
        }
      </Answer>
    </Dialog>
  );
}

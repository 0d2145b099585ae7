import { present, presenting } from "../../state/presentation";
import "./teacher/teacher.css";

export function PresentButton() {
  return (
    <button type="button" class="quiet present-button" onClick={() => present(!presenting.value)}>
      {presenting.value ? "Stop presenting" : "Present"}
    </button>
  );
}

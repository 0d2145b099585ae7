import "./styles/tokens.css";
import "./styles/base.css";
import "./styles/controls.css";
import "./styles/layout.css";
import "./panels/panels.css";
import "./engine/offline";
import "./state/freeing";
import { render } from "preact";
import { App } from "./shell/App";
import { followAddress } from "./state/address";
import { restore } from "./state/remember";

restore(followAddress);
render(<App />, document.getElementById("app") as HTMLElement);

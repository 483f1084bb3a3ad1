import { render } from "preact";

import { App } from "./App";
import { migrate } from "./data/migrate";
import "./styles/index.css";

migrate();
render(<App />, document.getElementById("app") ?? document.body);

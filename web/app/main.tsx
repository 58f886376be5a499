import { render } from "preact";

render(<h1>Fairdeal</h1>, document.body);

// Makes a live element match a fresh copy, keeping focus, scroll, loaded pictures and open panels.

import { Idiomorph } from "../vendor/idiomorph/idiomorph-0.8.0.js";

// The player opens and closes panels, and the app does not know which are open.
const callbacks = { beforeAttributeUpdated: (name) => name !== "open" };

export const morph = (live, fresh) => Idiomorph.morph(live, fresh, { callbacks });

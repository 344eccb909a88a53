// Makes a live element match a fresh copy, keeping focus, scroll, loaded pictures and open panels.

import { Idiomorph } from "../vendor/idiomorph/idiomorph-0.8.0.js";

// The app does not know which panels the player has opened, nor a choice that is `data-local`.
const isPlayers = (name, element) => name === "open" || (name === "checked" && element.hasAttribute("data-local"));
const callbacks = { beforeAttributeUpdated: (name, element) => !isPlayers(name, element) };

export const morph = (live, fresh) => Idiomorph.morph(live, fresh, { callbacks });

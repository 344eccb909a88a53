"""The expansions' pieces on the page. No photo reads them, so they are tapped in."""

"""From one view an era to the solitaire's layers: align the views, weigh the stacks, ask."""

"""What every other folder may use: errors, messages, files and spreadsheet cells."""

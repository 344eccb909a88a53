"""From what a user gives (files, folders, bytes, pixels) to what each input holds."""

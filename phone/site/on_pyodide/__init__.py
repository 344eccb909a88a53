"""Scripts that the build runs on Pyodide, whose Python is not the computer's."""

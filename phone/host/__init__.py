"""The host's Python half, which runs on Pyodide. static/worker.js calls it."""
